"""Every pool and TN, from one roll context."""
