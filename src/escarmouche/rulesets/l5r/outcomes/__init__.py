"""What abilities do: when an event sets them off, and when they are used."""
