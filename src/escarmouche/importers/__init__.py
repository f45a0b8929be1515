"""Reading the formats in which people keep their characters. `characters.py` tells which one a file is in."""
