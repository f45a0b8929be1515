"""One module for each format in which people keep their characters."""
