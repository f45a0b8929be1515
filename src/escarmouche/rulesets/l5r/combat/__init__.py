"""Attacking, guarding, and weapons in hand."""
