"""Programs that make Cataclysm's data."""
