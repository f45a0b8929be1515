"""A campaign's pages: the GM's, and a player's between fights."""
