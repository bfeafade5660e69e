"""`hard` where new pieces act at once, so that a whole army can come out of the Gem and fight."""
