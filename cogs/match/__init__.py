"""/match: what can be done about a match besides playing it."""
