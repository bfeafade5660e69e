"""Finding opponents, up to a match's start."""
