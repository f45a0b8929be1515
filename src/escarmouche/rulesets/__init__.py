"""Every rule of the games, and nothing else."""
