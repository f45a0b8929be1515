"""A combat referee for tabletop role-playing games."""
