"""The search for Whisperer's strongest decks."""
