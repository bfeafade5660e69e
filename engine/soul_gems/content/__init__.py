"""What does not change during a match: the board's geometry, the numbers and the options."""
