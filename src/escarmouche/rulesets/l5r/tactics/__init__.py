"""How fighters that nobody plays make their choices, and what advice is drawn from."""
