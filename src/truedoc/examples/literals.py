"""The types of the literals that a page writes."""

from __future__ import annotations

import ast

from truedoc.examples.tracking import Tracker
from truedoc.examples.values import held
from truedoc.python.builtin_types import CONCRETE, has_member, literal_type
from truedoc.python.generics import bounded, either, members_of
from truedoc.python.symbols import EMPTY, MORE, UNTYPED, Builtin, Symbol
from truedoc.snippets.python.shorthand import PLACEHOLDER
from truedoc.syntax.python.trees import is_ellipsis
from truedoc.text.regex import regex

_GAP = regex(r"\.\.\.|…|<[^<>]*>")
_LONGEST_TUPLE = 12


def literal_value(state: Tracker, node: ast.expr) -> Symbol:
    """The type of a literal whose parts have been evaluated. One that only marks a gap, such as `[...]`, is unknown."""
    match node:
        case ast.Constant(str(text)) if PLACEHOLDER in text or _GAP.fullmatch(text):
            return UNTYPED
        case ast.Constant(value):
            return literal_type(value)
        case ast.JoinedStr():
            return Builtin(str, is_exact=True)
        case ast.Dict():
            return _display(dict, (_item(state, node.keys), _item(state, node.values)))
        case ast.List(items) | ast.Set(items) | ast.Tuple(items) if not any(map(_is_gap, items)):
            if not isinstance(node, ast.Tuple):
                return _display(list if isinstance(node, ast.List) else set, (_item(state, items),))
            if len(items) > _LONGEST_TUPLE or any(isinstance(each, ast.Starred) for each in items):
                return _display(tuple, (_item(state, items), MORE))
            return _display(tuple, tuple(_item(state, [each]) for each in items))
    return UNTYPED


def is_read_as_something_else(state: Tracker, node: ast.Attribute) -> bool:
    """Whether the page reads, from a literal of its own, an attribute that no builtin class has.

    Nobody does that by mistake. It happens in files that a tool loads in its own way, such as configs.
    """
    members = members_of(held(state.peek(node.value).value))
    is_literal = all(isinstance(each, Builtin) and each.is_exact and each.cls in CONCRETE for each in members)
    if not is_literal or state.origin_of(node.value) is not None:
        return False
    return not any(has_member(each, node.attr) for each in CONCRETE)


def _display(cls: type, arguments: tuple[Symbol, ...]) -> Symbol:
    value = bounded(Builtin(cls, arguments, is_exact=True))
    return value if isinstance(value, Builtin) else Builtin(cls, is_exact=True)


def _item(state: Tracker, nodes: list[ast.expr] | list[ast.expr | None]) -> Symbol:
    """The union of these items' types. It is unknown if one is `**other`, or a `None` that is filled in later."""
    if not nodes:
        return EMPTY
    parts = [state.peek(each) if each and not _is_none(each) else None for each in nodes]
    return either(held(each.value) if each and not each.doubt else UNTYPED for each in parts)


def _is_none(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def _is_gap(node: ast.expr) -> bool:
    return is_ellipsis(node) or PLACEHOLDER in getattr(node, "id", "")
