"""Finds the warnings by which code says that it, or one of its parameters, is deprecated."""

from __future__ import annotations

import ast

from truedoc.python.facts.expressions import nested_blocks
from truedoc.python.facts.mentions import key_used
from truedoc.python.facts.model import Deprecation
from truedoc.syntax.python.trees import FunctionNode, dotted_name, node_location, node_text, string_value
from truedoc.text import Source
from truedoc.text.deprecation import always_warns, gives_notice

_EMPTY_DEFAULTS = ("None", "False", "()", '""', "''", "0")


def warning_in(source: Source, body: list[ast.stmt], parameter: str = "") -> Deprecation | None:
    """The deprecation warning that a block gives whenever it runs."""
    for statement in body:
        if isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call):
            name = (dotted_name(call.func) or "").rpartition(".")[2]
            if always_warns(name) and gives_notice(node_text(source, call)):
                return Deprecation(_message(call, body), node_location(source, call.func), parameter)
        elif _may_return(statement):
            break
    return None


def function_deprecations(source: Source, function: FunctionNode, defaults: dict[str, str]) -> list[Deprecation]:
    """The warnings that it gives on every call, or whenever one parameter is given.

    `defaults` holds the text of each optional parameter's default.
    """
    found = [warning_in(source, function.body)]
    kwargs = function.args.kwarg.arg if function.args.kwarg else ""
    for statement in function.body:
        if isinstance(statement, ast.If):
            names = _given(source, statement.test, defaults, kwargs)
            found += [warning_in(source, statement.body, name) for name in names]
            # The `else` of `if count is None` runs whenever `count` is given.
            if isinstance(test := statement.test, ast.Compare) and isinstance(test.ops[0], ast.Is):
                negated = ast.Compare(test.left, [ast.IsNot()], test.comparators)
                found += [warning_in(source, statement.orelse, n) for n in _given(source, negated, defaults, kwargs)]
    return [each for each in found if each]


def _given(source: Source, test: ast.expr, defaults: dict[str, str], kwargs: str) -> list[str]:
    """The parameters whose mere use makes the test true."""
    match test:
        case ast.BoolOp(ast.Or(), values):
            return [name for value in values for name in _given(source, value, defaults, kwargs)]
        case ast.Name(name) if defaults.get(name) in _EMPTY_DEFAULTS:
            return [name]
        case ast.Compare(ast.Name(name), [ast.IsNot() | ast.NotEq()], [other]):
            return [name] if defaults.get(name) == node_text(source, other) else []
        case ast.Compare(left, [ast.IsNot()], _) | ast.NamedExpr(_, left):
            return _given(source, left, {}, kwargs)
        case ast.Compare(_, [ast.In()], _) | ast.Call():
            return [key] if (key := key_used(test, kwargs)) else []
    return []


def _may_return(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Return) or any(
        _may_return(each) for block in nested_blocks(statement) for each in block
    )


def _message(call: ast.Call, body: list[ast.stmt]) -> str:
    """The warning's text, also where the block first puts it in a variable."""
    keywords = [keyword.value for keyword in call.keywords if keyword.arg in ("message", "msg")]
    node = next(iter([*call.args, *keywords]), None)
    for statement in body:
        if isinstance(statement, ast.Assign) and isinstance(node, ast.Name):
            node = statement.value if dotted_name(statement.targets[0]) == node.id else node
    return " ".join(_literal_parts(node).split())


def _literal_parts(node: ast.expr | None) -> str:
    """The text of a string that is put together, with `…` for each computed part."""
    match node:
        case ast.JoinedStr(values):
            return "".join(string_value(value) or "…" for value in values)
        case ast.BinOp(left, ast.Add(), right):
            return (_literal_parts(left) or "…") + (_literal_parts(right) or "…")
        case ast.BinOp(text, ast.Mod(), _) | ast.Call(ast.Attribute(text, "format")) | ast.Call(_, [text, *_]):
            return _literal_parts(text)
    return string_value(node) or ""
