"""What it takes to tick or use an ability: its terms, its price and its targets (U1, U2)."""
