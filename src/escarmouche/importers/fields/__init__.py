"""The values under a label, which a roster's cells and a pasted sheet's lines have in common."""
