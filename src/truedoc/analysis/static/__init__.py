"""Reads the values that settings files state, in Python or YAML, without running anything."""
