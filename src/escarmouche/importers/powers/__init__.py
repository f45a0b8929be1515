"""Schools, abilities and spells, from the names that people and programs give them to the compendium's entries."""
