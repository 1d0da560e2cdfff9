"""The value that code puts in place of an input that wasn't given: `size or 8`, `if size is None: size = 8`."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from truedoc.changes.inputs import Input, default_value
from truedoc.python.modules import module_at
from truedoc.queries.project import Project, query
from truedoc.syntax.python.literals import COMPUTED, literal
from truedoc.syntax.python.trees import FunctionNode, all_nodes, dotted_name, string_value, syntax_tree, unparsed

UNSET = ("None", "''", "-1", "'auto'", "'default'")
"""Defaults that may only mean that no value was given."""

_Written = set[str | None]
"""The expressions that stand in for one name. None is for a branch that does more than pick a value."""


class _Function(NamedTuple):
    header: range
    """The lines on which it may declare a parameter."""
    fallbacks: dict[str, _Written]
    done_without: set[str | None]
    """The names for which it skips a branch if they are unset."""


def fallbacks_of(project: Project, declared: Input, paths: Iterable[str]) -> set[str]:
    """The literals that may stand in for an input, with `COMPUTED` for what is none.

    Those of a parameter's own function count, or else all that its module and these others have for its name.
    """
    name, home = declared.name.lstrip("-_").replace("-", "_"), declared.location.path
    if declared.kind == "parameter":
        for function in (each for each in _functions_in(project, home) if declared.location.line in each.header):
            if own := function.fallbacks.get(name):
                return _values(project, home, own)
            if name in function.done_without:
                return set()
    found: set[str] = set()
    for path in {home, *paths}:
        if written := _fallbacks_in(project, path).get(name):
            found |= _values(project, path, written)
    return found


def _values(project: Project, path: str, written: _Written) -> set[str]:
    module = module_at(project, path)
    return {(text and default_value(project, module, None, text)) or COMPUTED for text in written}


def _nodes(project: Project, path: str) -> list[ast.AST]:
    tree = syntax_tree(project, path) if path.endswith(".py") and project.kind(path) else None
    return all_nodes(tree) if tree else []


@query
def _functions_in(project: Project, path: str) -> list[_Function]:
    found = []
    for function in (node for node in _nodes(project, path) if isinstance(node, FunctionNode)):
        nodes = all_nodes(function)
        header = range(function.lineno, function.body[0].lineno + 1)
        found.append(_Function(header, _fallbacks(nodes), set(map(_skipped_if_unset, nodes))))
    return found


@query
def _fallbacks_in(project: Project, path: str) -> dict[str, _Written]:
    return _fallbacks(_nodes(project, path))


def _fallbacks(nodes: Iterable[ast.AST]) -> dict[str, _Written]:
    """What these nodes put in place of each name that is unset."""
    found: dict[str, _Written] = {}
    for node in nodes:
        if isinstance(node, (ast.BoolOp, ast.IfExp, ast.If)):
            for name, value in _replacements(node):
                found.setdefault(name, set()).add(unparsed(value) if value else None)
    return found


def _replacements(node: ast.AST) -> Iterator[tuple[str, ast.expr | None]]:
    match node:
        case ast.BoolOp(ast.Or(), [first, *_, last]) if name := _name(first):
            yield name, last
        case ast.IfExp(test, body, otherwise):
            for name in _tested(test):
                yield name, otherwise if _name(body) == name else body
        case ast.If(test):
            for name in _tested(test):
                if value := _only_assigned(node, name):
                    yield name, value
                elif _skipped_if_unset(node) != name:
                    yield name, None


def _only_assigned(node: ast.If, name: str) -> ast.expr | None:
    """The `8` of `if ...: size = 8`, where the statement does nothing else."""
    match node:
        case ast.If(_, [ast.Assign([target], value)], []) if _name(target) == name:
            return value
    return None


def _skipped_if_unset(node: ast.AST) -> str | None:
    """The name in `if size:` or `if size is not None:` with no other branch, where being unset means "do without"."""
    match node:
        case ast.If(ast.Compare(tested, [ast.IsNot()], _) | tested, _, []):
            return _name(tested)
    return None


def _name(node: ast.expr) -> str | None:
    """`size` for `size`, `self._size`, `config["size"]` and `config.get("size")`."""
    match node:
        case ast.Subscript(_, key) | ast.Call(ast.Attribute(_, "get"), [key]):
            return string_value(key)
    return (dotted_name(node) or "").rpartition(".")[2].lstrip("_") or None


def _tested(node: ast.expr) -> Iterator[str]:
    """The names of which a condition asks if they are set."""
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            yield from _tested(operand)
        case ast.BoolOp(_, operands):
            for operand in operands:
                yield from _tested(operand)
        case ast.Compare(left, _, [right]):
            if (name := _name(left)) and literal(unparsed(right)) in UNSET:
                yield name
        case _ if name := _name(node):
            yield name
