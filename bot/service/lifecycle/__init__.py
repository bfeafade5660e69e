"""A match's start, each step forward, its seats changing hands and its end; and lists of matches."""
