"""/league: running a season, and following it."""
