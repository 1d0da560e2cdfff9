"""Counts each claim once, and says why the unchecked ones weren't checked."""
