"""Applying actions that are known to be legal: moves, the stack, and what each verb of a card does."""
