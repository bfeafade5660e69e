"""What a seat does with its turn, and what happens when it does nothing."""
