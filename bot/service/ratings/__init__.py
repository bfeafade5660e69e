"""Whose a result is, and what it does to their rating."""
