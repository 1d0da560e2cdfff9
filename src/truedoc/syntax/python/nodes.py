"""The nodes that stand for newer syntax in our trees, on every interpreter. All others are those of Python 3.11.

Code that doesn't know one of these takes it for an unknown value or binding, and still finds the names inside it.
"""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING, NamedTuple

TYPE_PARAMETERS = "bracketed_parameters"
"""The attribute of a `def`, `class` or `type` statement that holds each `TypeParameter`, if it has any."""
IS_LAZY = "is_lazy"
"""The attribute that marks a `lazy import`, as Python 3.15 names it."""


class TypeParameter(NamedTuple):
    """The `T: Item` of `class Shelf[T: Item]`."""

    name: str
    bound: str | None = None
    """Only one that is a dotted name is kept."""


class TypeStatement(ast.stmt):
    """`type Sku = str`. Python evaluates the value only on demand, so it may name what is bound later."""

    _fields = __match_args__ = ("name", "value")
    name: ast.Name
    value: ast.expr

    if TYPE_CHECKING:

        def __init__(self, name: ast.Name, value: ast.expr) -> None: ...


class TemplateString(ast.expr):
    """`t"Dear {name}"`, which is no `str`. Its parts are those of an f-string."""

    _fields = __match_args__ = ("parts",)
    parts: list[ast.expr]

    if TYPE_CHECKING:

        def __init__(self, parts: list[ast.expr]) -> None: ...


class Unpacked(ast.expr):
    """The `*lines` of `[*lines for lines in carts]`.

    For `{**prices for prices in lists}` it is the key, and the value is another that has no operands.
    """

    _fields = __match_args__ = ("operands",)
    operands: list[ast.expr]

    if TYPE_CHECKING:

        def __init__(self, operands: list[ast.expr]) -> None: ...
