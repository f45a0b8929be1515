"""What happens to a fighter: wounds, conditions and effects."""
