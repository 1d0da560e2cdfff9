"""What the docs say about Python: the names that they refer to, and the objects that their API reference shows."""
