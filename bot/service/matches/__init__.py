"""A match as it is stored, and as values."""
