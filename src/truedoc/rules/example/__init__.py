"""The Python in the examples would work."""
