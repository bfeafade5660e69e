"""Opening a match: /play, Challenge, rematches and the lobby."""
