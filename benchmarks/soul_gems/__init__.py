"""Measures Soul Gems' balance, its computer players and its search for assaults."""
