"""Looking back over a match: who held each seat, its log, its frames and its record."""
