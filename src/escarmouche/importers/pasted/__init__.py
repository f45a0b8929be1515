"""Sheets pasted from a chat, a forum or a book."""
