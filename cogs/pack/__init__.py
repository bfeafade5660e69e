"""/pack: a server's own cards, characters, maps and numbers."""
