"""Moving, skills, and whatever else a turn is spent on."""
