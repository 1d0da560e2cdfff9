"""Docstrings, in the Google, NumPy and Sphinx styles. `reader` is the way in."""
