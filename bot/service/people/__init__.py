"""What follows a person to every server."""
