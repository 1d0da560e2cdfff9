"""reStructuredText. `reader` is the way in."""
