"""A block is what it says it is."""
