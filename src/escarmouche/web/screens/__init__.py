"""From a view of a fight to what its pages show."""
