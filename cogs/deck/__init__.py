"""/deck: building Whisperer decks. A deck is saved as its share code."""
