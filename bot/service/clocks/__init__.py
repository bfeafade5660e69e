"""Whose time is running, and how much is left."""
