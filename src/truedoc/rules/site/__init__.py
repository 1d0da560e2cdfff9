"""The built site holds what the sources promise. These rules run with `--site`."""
