"""Discord only: slash commands, the panel and message text."""
