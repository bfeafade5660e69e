"""/rules and the Rules button."""
