"""Whether a literal is of a kind that an annotation has no room for, even when it is read generously."""

from __future__ import annotations

import ast
from collections.abc import Collection, Mapping
from decimal import Decimal
from numbers import Number
from typing import NamedTuple

from truedoc.python.admission import Expected
from truedoc.python.classes import ancestors
from truedoc.python.symbols import PyClass
from truedoc.queries.project import Project
from truedoc.syntax.python.literals import DISPLAY_TYPES
from truedoc.syntax.python.trees import before_star, is_ellipsis, unparsed

# Code that is written for one of a group nearly always works with the others.
_KINDRED: tuple[tuple[type, ...], ...] = (
    (bool, int, float, complex),
    (list, tuple, set, frozenset),
    (bytes, bytearray),
)
_DISPLAYS = DISPLAY_TYPES | {ast.Tuple: tuple}


class Misfit(NamedTuple):
    """A literal that no member of an annotation admits."""

    node: ast.expr
    """The literal, or the element of it that doesn't fit."""
    cls: type
    expected: tuple[Expected, ...]


def literal_class(node: ast.AST | None) -> type | None:
    """The class of a constant or display. `None` and `...` have none, since pages write them for any value."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        node = node.operand
    if isinstance(node, ast.Constant):
        return None if node.value is None or node.value is ... else type(node.value)
    if isinstance(node, (ast.List, ast.Tuple, ast.Set)) and any(map(is_ellipsis, node.elts)):
        return None
    return _DISPLAYS.get(type(node))


def misfit_in(project: Project, expected: tuple[Expected, ...], node: ast.expr) -> Misfit | None:
    """The literal if no expected class takes it, or else its first element that doesn't fit. None if all fits."""
    cls = literal_class(node)
    if cls is None:
        return None
    fitting = [each for each in expected if takes(project, each, cls)]
    if not fitting:
        is_empty = unparsed(node) in ("{}", "[]", "()", "''")
        return None if is_empty else Misfit(node, cls, expected)
    inner = [_misfit_inside(project, each, node) for each in fitting]
    return inner[0] if all(inner) else None


def takes(project: Project, expected: Expected, cls: type) -> bool:
    """Whether a value of `cls` is of the expected class, or so like it that it serves: a list for a tuple."""
    if expected.cls is None:
        return False
    if isinstance(expected.cls, PyClass):
        # Such as a string for an enum of strings, or a tuple for a named one.
        order = ancestors(project, expected.cls)
        builtins = [each for each in order if isinstance(each, type) and each.__module__ == "builtins"]
        return any(takes(project, Expected(each), cls) for each in builtins if each is not object)
    kin = next((group for group in _KINDRED if cls in group), (cls,))
    is_number = int in kin and issubclass(expected.cls, (Number, Decimal))
    return is_number or any(issubclass(each, expected.cls) or issubclass(expected.cls, each) for each in kin)


def _misfit_inside(project: Project, expected: Expected, node: ast.expr) -> Misfit | None:
    cls, arguments = expected
    if not isinstance(cls, type) or not arguments or not (issubclass(cls, Collection) or cls.__name__ == "Iterable"):
        return None
    pairs: list[tuple[tuple[Expected, ...], ast.expr]] = []
    if isinstance(node, ast.Dict) and issubclass(cls, Mapping) and len(arguments) == 2:
        pairs = [(arguments[1], value) for key, value in zip(node.keys, node.values, strict=True) if key]
    elif isinstance(node, (ast.List, ast.Tuple, ast.Set)) and before_star(node.elts) == node.elts:
        # The `...` of `tuple[int, ...]` is untraced, like `Any`, so only the first element is judged there.
        is_by_place = cls is tuple
        pairs = list(zip(arguments if is_by_place else arguments[:1] * len(node.elts), node.elts, strict=False))
    return next(filter(None, (misfit_in(project, wanted, item) for wanted, item in pairs)), None)
