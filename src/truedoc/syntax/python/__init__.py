"""Parses Python, of any version, without running it."""
