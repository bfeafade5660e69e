"""A league from its sign-up to its champion. `bot.tournament` does the pairing and ranking."""
