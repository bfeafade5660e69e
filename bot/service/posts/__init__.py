"""What is to be said in Discord, put in the outbox as data."""
