"""The dice page, advice and simulations."""
