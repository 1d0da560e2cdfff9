"""Tells a slip from text that was never meant as source: a slip has a small repair that leaves ordinary code."""
