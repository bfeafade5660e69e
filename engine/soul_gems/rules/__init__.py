"""The position, what may be done in it, and what that does."""
