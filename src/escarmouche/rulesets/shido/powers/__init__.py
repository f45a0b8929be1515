"""A GM's own abilities, as Shīdo plays them: passive, ticked, used or asked (U1 to U4)."""
