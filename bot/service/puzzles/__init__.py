"""Puzzles. An attempt is no match: it has no clock, post, result or rating."""
