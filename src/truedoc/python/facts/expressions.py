"""Turns the nodes of one file into plain data."""

from __future__ import annotations

import ast
import re
from bisect import bisect_left
from collections.abc import Iterator

from truedoc.python.facts.model import Call
from truedoc.syntax.python.trees import FunctionNode, Positioned, dotted_name, node_span
from truedoc.text import Location, Source

_LONGEST_VALUE = 300
_LONGEST_TYPE = 8000
_FARTHEST_NAME = 80


def text_of(source: Source, node: ast.expr) -> str:
    """An expression as it is written, or `...` for one that is too long to keep."""
    if type(node) is ast.Name:
        return node.id
    start, end = node_span(source, node)
    longest = _LONGEST_TYPE if isinstance(node, (ast.Subscript, ast.BinOp)) else _LONGEST_VALUE
    return source.text[start:end] if end - start <= longest else "..."


def optional_text(source: Source, node: ast.expr | None) -> str | None:
    return None if node is None else text_of(source, node)


def lines_of(source: Source, node: ast.stmt) -> str:
    return source.text[source.line_starts[node.lineno - 1] : source.offset((node.end_lineno or node.lineno) + 1)]


def name_location(source: Source, node: Positioned, name: str, *, skip: int = 0) -> Location:
    """The place of the first `name` on the node's line, searching from `skip` characters into the node."""
    line_start = source.line_starts[node.lineno - 1]
    start = node_span(source, node)[0]
    found = source.text.find(name, start + skip, start + skip + len(name) + _FARTHEST_NAME)
    if found < 0 or "\n" in source.text[start:found]:
        found = start
    column = found - line_start + 1
    return Location(source.path, node.lineno, column, node.lineno, column + len(name))


def call_of(source: Source, node: ast.expr) -> Call:
    if not isinstance(node, ast.Call):
        return Call(dotted_name(node) or text_of(source, node), (), {}, has_brackets=False)
    return Call(
        dotted_name(node.func) or text_of(source, node.func),
        tuple(text_of(source, argument) for argument in node.args),
        {keyword.arg or "**": text_of(source, keyword.value) for keyword in node.keywords},
    )


def docstring_span(source: Source, statement: ast.stmt | None) -> tuple[int, int] | None:
    if type(statement) is ast.Expr and type(value := statement.value) is ast.Constant and type(value.value) is str:
        return node_span(source, value)
    return None


def nested_blocks(statement: ast.stmt) -> list[list[ast.stmt]]:
    """The bodies of a compound statement other than a definition."""
    if isinstance(statement, (ast.If, ast.For, ast.While, ast.AsyncFor)):
        return [statement.body, statement.orelse]
    if isinstance(statement, (ast.With, ast.AsyncWith)):
        return [statement.body]
    if isinstance(statement, (ast.Try, ast.TryStar)):
        handlers = [handler.body for handler in statement.handlers]
        return [statement.body, *handlers, statement.orelse, statement.finalbody]
    return [case.body for case in statement.cases] if isinstance(statement, ast.Match) else []


def targets_of(statement: ast.stmt) -> list[ast.expr]:
    """What a statement other than a plain assignment binds."""
    if isinstance(statement, (ast.For, ast.AsyncFor, ast.AugAssign)):
        return unpacked(statement.target)
    if isinstance(statement, (ast.With, ast.AsyncWith)):
        return [each for item in statement.items if item.optional_vars for each in unpacked(item.optional_vars)]
    return []


def unpacked(target: ast.expr) -> list[ast.expr]:
    if isinstance(target, (ast.Tuple, ast.List)):
        return [each for element in target.elts for each in unpacked(element)]
    return unpacked(target.value) if isinstance(target, ast.Starred) else [target]


def nodes_near(source: Source, function: FunctionNode, word: str, *, nested: bool = True) -> Iterator[ast.AST]:
    """A function's nodes, parents first, but only those whose lines hold the word: a walk of all is far slower."""
    base = source.line_starts[function.lineno - 1]
    found = re.finditer(re.escape(word), lines_of(source, function))
    lines = [source.line_of(base + match.start()) for match in found]
    pending: list[ast.AST] = list(reversed(function.body))
    while pending:
        node = pending.pop()
        if isinstance(node, (ast.stmt, ast.expr)):
            index = bisect_left(lines, node.lineno)
            if index == len(lines) or lines[index] > (node.end_lineno or node.lineno):
                continue
        yield node
        if nested or not isinstance(node, (FunctionNode, ast.Lambda, ast.ClassDef)):
            pending += reversed(list(ast.iter_child_nodes(node)))


def strings_in(node: ast.expr | None) -> list[str] | None:
    """The strings of a literal collection, or the keys of a literal dict; None if any is computed."""
    if isinstance(node, ast.Call) and len(node.args) == 1 and not node.keywords:
        return strings_in(node.args[0]) if dotted_name(node.func) in ("frozenset", "set", "tuple", "list") else None
    if not isinstance(node, (ast.List, ast.Tuple, ast.Set, ast.Dict)):
        return None
    items = node.keys if isinstance(node, ast.Dict) else node.elts
    strings = [item.value for item in items if isinstance(item, ast.Constant) and isinstance(item.value, str)]
    return strings if len(strings) == len(items) else None
