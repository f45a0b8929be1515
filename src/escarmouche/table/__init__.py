"""Fights in play: the journal, seats and views."""
