"""The cards, characters, maps and numbers that a server has uploaded."""
