"""What a character stands to lose before its next turn."""
