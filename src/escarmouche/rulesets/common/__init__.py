"""Rules that both games share."""
