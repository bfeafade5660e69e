"""Finding opponents: /seek, and the lists and adverts of what is open to join."""
