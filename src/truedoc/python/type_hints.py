"""What the text of an annotation says about a value."""

from __future__ import annotations

import ast
from typing import NamedTuple

from truedoc.python.hint_reader import QUALIFIERS, aliased_text, form_of
from truedoc.python.names import scoped_symbol
from truedoc.python.symbols import Opaque, PyClass, PyModule, PyVariable, Symbol
from truedoc.queries.project import Project, query
from truedoc.syntax.python.trees import parse_expression, unparsed

_DEEPEST_ALIAS = 12
_MOST_PARTS = 2000
"""Aliases that each name the next one several times would otherwise take exponential time."""


class Alternative(NamedTuple):
    """One member of a union, with aliases and qualifiers taken off."""

    head: Symbol | None
    """None for `None`."""
    form: str
    """The bare name of a head from the standard library, such as `Literal` or `list`; else empty."""
    arguments: tuple[ast.expr, ...]
    module: PyModule
    """Where the arguments are written."""


def alternatives(project: Project, module: PyModule, owner: PyClass | None, node: ast.expr | None) -> list[Alternative]:
    """The members of an annotation's union, in order. One whose head is `Opaque` may be anything."""
    untraced = Alternative(Opaque("its annotation can't be traced"), "", (), module)
    found: list[Alternative] = []
    pending = [_Part(module, owner, node, 0)]
    for _ in range(_MOST_PARTS):
        if not pending:
            return found
        part = pending.pop()
        step = _opened(project, part) if part.depth <= _DEEPEST_ALIAS else None
        if isinstance(step, list):
            pending += reversed(step)
        else:
            found.append(step or untraced)
    return [untraced]


class _Part(NamedTuple):
    module: PyModule
    owner: PyClass | None
    node: ast.expr | None
    depth: int

    def holding(self, *nodes: ast.expr | None) -> list[_Part]:
        return [self._replace(node=node, depth=self.depth + 1) for node in nodes]


def _opened(project: Project, part: _Part) -> Alternative | list[_Part] | None:
    """The one alternative that a part is, or the parts that it stands for. None where it is no type."""
    match part.node:
        case ast.Constant(None):
            return Alternative(None, "", (), part.module)
        case ast.Constant(str(text)):
            return part.holding(parse_expression(text))
        case ast.BinOp(left, ast.BitOr(), right):
            return part.holding(left, right)
        case ast.Subscript(head, ast.Tuple(items)):
            arguments = tuple(items)
        case ast.Subscript(head, item):
            arguments = (item,)
        case ast.Name() | ast.Attribute():
            head, arguments = part.node, ()
        case _:
            return None
    symbol = scoped_symbol(project, part.module, part.owner, unparsed(head))
    if isinstance(symbol, PyVariable) and (aliased := aliased_text(symbol)):
        return [_Part(symbol.module, None, parse_expression(aliased), part.depth + 1)]
    form = form_of(symbol)
    if form not in QUALIFIERS or not arguments:
        return Alternative(symbol, form, arguments, part.module)
    if form == "Optional":
        return part.holding(arguments[0], ast.Constant(None))
    return part.holding(*arguments) if form == "Union" else part.holding(arguments[0])


@query
def literal_values(project: Project, module: PyModule, text: str) -> tuple[object, ...] | None:
    """All the values that an annotation allows, where it is made only of `Literal` and `None`."""
    values = _literals(project, alternatives(project, module, None, parse_expression(text)), 0)
    return tuple(values) if values and values != [None] else None


def literal_words(project: Project, module: PyModule, text: str) -> tuple[object, ...] | None:
    """The strings that an annotation allows beside numbers, as in `int | Literal["auto"]`. None for any other."""
    choices = alternatives(project, module, None, parse_expression(text))
    others = [each for each in choices if each.form not in ("int", "float")]
    values = _literals(project, others, 0) if len(others) < len(choices) else None
    return tuple(each for each in values or () if isinstance(each, str)) or None


def _literals(project: Project, choices: list[Alternative], depth: int) -> list[object] | None:
    values: list[object] = []
    for choice in choices:
        if choice.head is None:
            values.append(None)
        elif choice.form != "Literal" or depth > _DEEPEST_ALIAS:
            return None
        for argument in choice.arguments:
            inner = _literals_of_argument(project, choice.module, argument, depth)
            if inner is None:
                return None
            values += inner
    return values


def _literals_of_argument(project: Project, module: PyModule, argument: ast.expr, depth: int) -> list[object] | None:
    """The values of one item in a `Literal[...]`: a constant, or another `Literal` or its alias."""
    match argument:
        case ast.Constant(value) | ast.UnaryOp(ast.UAdd(), ast.Constant(int(value) | float(value))):
            return [value]
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
            return [-number]
    return _literals(project, alternatives(project, module, None, argument), depth + 1)
