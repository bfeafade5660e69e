"""The tree of choices."""
