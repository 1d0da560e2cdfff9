"""Reads Python's syntax, and the values that settings files state, without running anything."""
