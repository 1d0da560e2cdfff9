"""What the syntax around one read of a value does with it."""

from __future__ import annotations

import ast

from truedoc.python.builtin_types import has_member
from truedoc.python.facts.exits import always_raises
from truedoc.python.vetting.bodies import Body
from truedoc.python.vetting.misfits import literal_class
from truedoc.syntax.python.trees import Parents, dotted_name, unparsed

_COLLECTS = frozenset({"append", "add", "extend", "insert", "setdefault", "update", "get", "pop", "join"})
_LOG_LEVELS = frozenset({"debug", "info", "warning", "error"})


def logs(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Attribute) and call.func.attr in _LOG_LEVELS


def collects(call: ast.Call | None) -> bool:
    """Whether it is named like a method of a list or dict, which keeps or looks up a value as it is."""
    if call is None or call.keywords:
        return False
    return isinstance(call.func, ast.Attribute) and call.func.attr in _COLLECTS


def fills_local(body: Body, call: ast.Call) -> bool:
    """Whether it is a method of a local variable, such as a list of arguments that is being built for other code."""
    return isinstance(call.func, ast.Attribute) and dotted_name(call.func.value) in body.local_names


def is_kept(body: Body, display: ast.expr, parents: Parents) -> bool:
    """Whether a list, tuple or dict is returned or stored on an object, rather than built for other code."""
    parent = parents[display]
    if call := call_around(display, parents):
        return collects(call) and not fills_local(body, call)
    targets = [parent.target] if isinstance(parent, (ast.AnnAssign, ast.AugAssign)) else getattr(parent, "targets", [])
    return not any(isinstance(each, ast.Name) for each in targets)


def call_around(node: ast.AST, parents: Parents) -> ast.Call | None:
    parent = parents[node]
    call = parents[parent] if isinstance(parent, ast.keyword) else parent
    return call if isinstance(call, ast.Call) else None


def is_guarded(node: ast.AST, parents: Parents) -> bool:
    """Whether it stands in a `try` that goes on after the errors that a wrong type gives."""
    while (parent := parents.get(node)) is not None:
        if isinstance(parent, ast.Try) and node in parent.body:
            caught = [unparsed(each.type) for each in parent.handlers if each.type and not always_raises(each.body)]
            if any("TypeError" in each or "AttributeError" in each for each in caught):
                return True
        node = parent
    return False


def is_in_raise(node: ast.AST, parents: Parents) -> bool:
    while node in parents and not isinstance(node, ast.stmt):
        node = parents[node]
    return isinstance(node, ast.Raise)


def is_beyond(cls: type, node: ast.expr, parent: ast.AST) -> bool:
    """Whether a value of the class can't do what `parent` does with it, such as have an attribute or be divided."""
    is_number = cls in (bool, int, float)
    match parent:
        case ast.Attribute(_, name):
            return not has_member(cls, name)
        case ast.For(_, source) | ast.comprehension(_, source) | ast.Subscript(source):
            return is_number and source is node
        case ast.BinOp(left, op, right):
            with_number = literal_class(right if left is node else left) in (int, float)
            is_numeric = isinstance(op, (ast.Div, ast.FloorDiv, ast.Pow, ast.Sub, ast.Add)) and with_number
            return not is_number and is_numeric
        case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
            return not is_number and literal_class(right if left is node else left) in (int, float)
    return False
