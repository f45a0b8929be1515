"""The database: its rows, their versions, and mending them."""
