"""A change keeps faith with the docs. These rules run with `--since`."""
