"""Catalogue keys that saved fights hold under an earlier name."""

ALIASES: dict[str, str] = {}
"""The stored key, then today's. When a key is renamed twice, both earlier names lead to the last."""
