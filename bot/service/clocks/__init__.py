"""Whose time is running, how much is left, and what happens when it runs out."""
