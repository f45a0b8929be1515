"""What ties fights together: the players, and what happens to their characters from one fight to the next."""
