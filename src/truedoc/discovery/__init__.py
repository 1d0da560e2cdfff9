"""Finds the sites and the pages."""
