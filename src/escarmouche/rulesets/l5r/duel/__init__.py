"""The iaijutsu duel (I1 to I5)."""
