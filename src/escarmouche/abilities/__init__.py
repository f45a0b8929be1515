"""Rules written as data, for any game: what they change or forbid, when, and what they set off."""
