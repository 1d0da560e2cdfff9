"""Follows the Python of a page in order, in one scope, and lists what it uses."""
