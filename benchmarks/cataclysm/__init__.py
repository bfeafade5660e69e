"""Balance runs for Cataclysm."""
