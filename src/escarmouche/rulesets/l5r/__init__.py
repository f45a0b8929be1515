"""Legend of the Five Rings, fourth edition, with one table's house rules."""
