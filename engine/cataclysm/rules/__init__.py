"""The position, and what actions do to it."""
