"""What a pack may leave unsaid, what it may not say, and how it is played."""
