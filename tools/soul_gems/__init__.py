"""Makes the data of Soul Gems' computer players."""
