"""/admin: a server's settings, moderating its matches, and their results."""
