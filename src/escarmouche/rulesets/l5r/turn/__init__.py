"""Rounds, turns and stances."""
