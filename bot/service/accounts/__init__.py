"""What a person does to all of their matches at once: settings, absences and erasure."""
