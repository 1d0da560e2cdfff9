"""What an expression in an example can be: a symbol of the code, or something that the page defines."""

from __future__ import annotations

import ast
from dataclasses import field
from typing import NamedTuple, TypeAlias

from truedoc.python.decorators import FunctionKind
from truedoc.python.symbols import UNTYPED, Symbol
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.trees import FunctionNode
from truedoc.text import Location
from truedoc.text.record import by_value, mutable


@mutable
class PageFunction:
    node: FunctionNode
    snippet: PythonSnippet
    location: Location
    kind: FunctionKind
    returns: Value


@mutable
class PageClass:
    node: ast.ClassDef
    snippet: PythonSnippet
    location: Location
    bases: tuple[Value, ...]
    is_dataclass: bool
    open_because: str | None
    """Why it may have other attributes, or another constructor, than the page shows."""
    members: dict[str, Value] = field(default_factory=dict)
    attributes: dict[str, Value] = field(default_factory=dict)
    """The values of its instances' attributes."""


@by_value
class PageInstance:
    cls: PageClass
    is_exact: bool = True


@by_value
class PageMethod:
    """A function of a page's class, with its first parameter filled."""

    function: PageFunction


@by_value
class Super:
    cls: PageClass


@by_value
class Pending:
    """What calling a page's `async def` gives."""

    result: Value


PageValue: TypeAlias = PageFunction | PageClass | PageInstance | PageMethod | Super | Pending
Value: TypeAlias = Symbol | PageValue


class Typed(NamedTuple):
    value: Value
    doubt: str | None = None
    """Why the value is only likely."""


UNKNOWN = Typed(UNTYPED)


def as_symbol(value: Value) -> Symbol | None:
    return None if isinstance(value, PageValue) else value
