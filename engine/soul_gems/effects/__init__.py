"""What checked actions do."""
