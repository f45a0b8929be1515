"""Before a fight: characters, imports and prepared fights."""
