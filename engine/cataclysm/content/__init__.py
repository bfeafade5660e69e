"""The data that a match is pinned to: cards, characters, maps and options."""
