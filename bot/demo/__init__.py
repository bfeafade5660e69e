"""`longtable demo`: the real bot and a real database, played by clicking in a browser."""
