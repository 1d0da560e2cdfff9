"""Reads a default into one comparable form."""

from truedoc.syntax.python.literals import COMPUTED, literal

__all__ = ["COMPUTED", "literal"]
