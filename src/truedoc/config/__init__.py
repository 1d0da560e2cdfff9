"""The user's settings, as data."""
