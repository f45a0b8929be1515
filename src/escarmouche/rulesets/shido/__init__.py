"""Shīdo, a d20 system."""
