"""A match from its lobby to its record."""
