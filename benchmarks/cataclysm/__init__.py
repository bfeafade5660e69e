"""Balance runs and searches for Cataclysm."""
