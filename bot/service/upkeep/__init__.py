"""What the bot does by itself: on each tick, and after a restore."""
