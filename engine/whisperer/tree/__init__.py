"""The tree of choices, and typed actions."""
