"""What a lookup can know."""
