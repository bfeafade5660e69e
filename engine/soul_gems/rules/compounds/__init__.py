"""Actions that bundle others. Each is played as its parts would be, one after another."""
