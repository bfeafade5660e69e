"""The match service: plain functions that each run inside one transaction. It names no game."""
