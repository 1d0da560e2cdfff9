"""The code has what the docs name."""
