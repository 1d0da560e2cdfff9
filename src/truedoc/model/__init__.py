"""Frozen data about pages, sites and code, and the `Project` protocol through which all of it is asked for."""
