"""Relates the HTML of `--site` to the sources that it was built from."""
