"""Putting facts and messages into French or English."""
