"""Whisperer's deck search, and the balance of what it finds."""
