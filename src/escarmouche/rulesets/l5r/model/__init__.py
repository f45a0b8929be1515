"""What an L5R fight is made of: sheets, equipment, options and state."""
