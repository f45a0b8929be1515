"""A house version of Legend of the Five Rings, 4th edition."""
