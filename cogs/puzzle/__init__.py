"""/puzzle: its panel, its presses and the daily post."""
