"""Fights in play: orders, transactions, undo and seats."""
