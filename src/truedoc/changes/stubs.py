"""Classes that are kept only to tell their users that they are gone."""

from __future__ import annotations

from truedoc.python.names import own_member
from truedoc.python.symbols import PyClass, PyFunction, Symbol
from truedoc.queries.project import Project


def is_stub(project: Project, symbol: Symbol) -> bool:
    """Whether it is a class whose constructor does nothing but raise."""
    constructor = own_member(project, symbol, "__init__") if isinstance(symbol, PyClass) else None
    return isinstance(constructor, PyFunction) and constructor.facts.is_placeholder and bool(constructor.facts.raises)
