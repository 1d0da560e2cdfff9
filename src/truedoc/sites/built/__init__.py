"""Reads the HTML of `--site`, and relates it to the sources that it was built from."""
