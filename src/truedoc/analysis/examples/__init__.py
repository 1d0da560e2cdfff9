"""Follows the Python of a page in order, in one scope, and lists what it uses."""

from truedoc.analysis.examples.intent import is_a_sketch, is_deliberate
from truedoc.analysis.examples.page import example_uses
from truedoc.analysis.examples.uses import Argument, CallUse, NameUse, Setting, Unbound, Uses

__all__ = [
    "Argument",
    "CallUse",
    "NameUse",
    "Setting",
    "Unbound",
    "Uses",
    "example_uses",
    "is_a_sketch",
    "is_deliberate",
]
