"""What is to be said in Discord, and what came of saying it."""
