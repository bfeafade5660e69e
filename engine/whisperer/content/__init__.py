"""Cards, decks and a match's settings, as data."""
