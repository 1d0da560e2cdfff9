"""What the text of an annotation says about a value."""

from __future__ import annotations

import ast
from typing import NamedTuple

from truedoc.python.names import scoped_symbol
from truedoc.python.symbols import (
    Instance,
    Opaque,
    PyClass,
    PyModule,
    PyVariable,
    Symbol,
    Wrapped,
    WrapperKind,
    library_name,
)
from truedoc.queries.project import Project, query
from truedoc.syntax.python.trees import parse_expression

_QUALIFIERS = frozenset(
    {"Annotated", "Final", "ClassVar", "Required", "NotRequired", "ReadOnly", "InitVar", "Optional", "Union"}
)
_WRAPPERS: dict[str, WrapperKind] = {
    **dict.fromkeys(("Awaitable", "Coroutine"), "awaitable"),
    **dict.fromkeys(("ContextManager", "AbstractContextManager"), "context"),
    **dict.fromkeys(("AsyncContextManager", "AbstractAsyncContextManager"), "async-context"),
    **dict.fromkeys(("AsyncIterator", "AsyncIterable", "AsyncGenerator"), "async-iterable"),
    **dict.fromkeys(("Iterator", "Iterable", "Generator", "Sequence", "List", "list", "Set", "set"), "iterable"),
}
_TYPING_MODULES = ("typing.", "builtins.", "collections.", "contextlib.", "dataclasses.")
_DEEPEST_ALIAS = 12


class Alternative(NamedTuple):
    """One member of a union, with aliases and qualifiers taken off."""

    head: Symbol | None
    """None for `None`."""
    form: str
    """The bare name of a head from the standard library, such as `Literal` or `list`; else empty."""
    arguments: tuple[ast.expr, ...]
    module: PyModule
    """Where the arguments are written."""


def alternatives(
    project: Project, module: PyModule, owner: PyClass | None, node: ast.expr | None, depth: int = 0
) -> list[Alternative]:
    untraced = [Alternative(Opaque("its annotation can't be traced"), "", (), module)]
    if depth > _DEEPEST_ALIAS:
        return untraced
    match node:
        case ast.Constant(None):
            return [Alternative(None, "", (), module)]
        case ast.Constant(str(text)):
            return alternatives(project, module, owner, parse_expression(text), depth + 1)
        case ast.BinOp(left, ast.BitOr(), right):
            return [each for side in (left, right) for each in alternatives(project, module, owner, side, depth + 1)]
        case ast.Subscript(head, ast.Tuple(items)):
            arguments = tuple(items)
        case ast.Subscript(head, item):
            arguments = (item,)
        case ast.Name() | ast.Attribute():
            head, arguments = node, ()
        case _:
            return untraced
    symbol = scoped_symbol(project, module, owner, ast.unparse(head))
    if isinstance(symbol, PyVariable) and len(symbol.assignments) == 1 and not symbol.facts.call:
        return alternatives(project, symbol.module, None, parse_expression(symbol.facts.value or "..."), depth + 1)
    known = library_name(symbol)
    form = known.partition(".")[2] if known.startswith(_TYPING_MODULES) else ""
    if form not in _QUALIFIERS or not arguments:
        return [Alternative(symbol, form, arguments, module)]
    inner = [*arguments] if form == "Union" else [arguments[0]]
    if form == "Optional":
        inner.append(ast.Constant(None))
    return [each for part in inner for each in alternatives(project, module, owner, part, depth + 1)]


@query
def annotated_type(project: Project, module: PyModule, text: str, owner: PyClass | None, this: Symbol | None) -> Symbol:
    """A value of the annotated type. `owner` is the class in which it is written, and `this` what `Self` means."""
    return _value(project, alternatives(project, module, owner, parse_expression(text)), this, 0)


def _value(project: Project, choices: list[Alternative], this: Symbol | None, depth: int) -> Symbol:
    choices = [each for each in choices if each.head is not None]
    if len(choices) == 1 and depth < _DEEPEST_ALIAS:
        head, form, arguments, module = choices[0]
        if isinstance(head, PyClass):
            return Instance(head, is_exact=False)
        if form == "Self" and this:
            return this
        if form in _WRAPPERS and arguments:
            inner = alternatives(project, module, None, arguments[-1 if form == "Coroutine" else 0])
            return Wrapped(_WRAPPERS[form], _value(project, inner, this, depth + 1))
    return Opaque("its type is not one class of a known package")


@query
def literal_values(project: Project, module: PyModule, text: str) -> tuple[object, ...] | None:
    """All the values that an annotation allows, where it is made only of `Literal` and `None`."""
    values = _literals(project, alternatives(project, module, None, parse_expression(text)), 0)
    return tuple(values) if values and values != [None] else None


def _literals(project: Project, choices: list[Alternative], depth: int) -> list[object] | None:
    values: list[object] = []
    for choice in choices:
        if choice.head is None:
            values.append(None)
        elif choice.form != "Literal" or depth > _DEEPEST_ALIAS:
            return None
        for argument in choice.arguments:
            try:
                values.append(ast.literal_eval(argument))
            except (ValueError, TypeError):
                nested = _literals(project, alternatives(project, choice.module, None, argument), depth + 1)
                if nested is None:
                    return None
                values += nested
    return values
