"""What a game is made of: the contract, dice, events, editions, the log and records."""
