"""Searches and balance runs for Soul Gems."""
