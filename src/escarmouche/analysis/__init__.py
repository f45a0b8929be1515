"""Odds, advice and simulation, all from running the real rules."""
