"""Finding the best assault on a piece. The warnings, the tree and the computer players share it."""
