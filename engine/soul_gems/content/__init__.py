"""What does not change during a match: the board's geometry, and the options."""
