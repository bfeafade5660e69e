"""What goes on in the background: the outbox, computer players, and the pools that they work in."""
