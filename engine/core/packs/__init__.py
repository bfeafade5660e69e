"""Packs: a designer's changes to a game, in one TOML file. Built-in content is read the same way."""
