"""Markdown of every dialect. `reader` is the way in."""
