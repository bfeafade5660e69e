"""Taking letters out of the outbox, and what came of sending them."""
