"""The value that code puts in place of an input that wasn't given: `size or 8`, `if size is None: size = 8`."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

from truedoc.changes.inputs import Input, default_value
from truedoc.python.modules import module_at
from truedoc.queries.project import Project
from truedoc.syntax.python.literals import COMPUTED, literal
from truedoc.syntax.python.trees import FunctionNode, all_nodes, dotted_name, string_value, syntax_tree, unparsed

UNSET = ("None", "''", "-1", "'auto'", "'default'")
"""Defaults that may only mean that no value was given."""


def fallbacks_of(project: Project, declared: Input, paths: Iterable[str]) -> set[str]:
    """The literals that may stand in for an input, with `COMPUTED` for what is none.

    Those of a parameter's own function count, or else all that its module and these others have for its name.
    """
    name, home = declared.name.lstrip("-_").replace("-", "_"), declared.location.path
    if declared.kind == "parameter":
        for function in (each for each in _nodes(project, home) if isinstance(each, FunctionNode)):
            if function.lineno <= declared.location.line <= function.body[0].lineno:
                nodes = all_nodes(function)
                if own := set(_fallbacks(project, home, nodes, name)):
                    return own
                if any(_is_skipped_if_unset(node, name) for node in nodes):
                    return set()
    return {value for path in {home, *paths} for value in _fallbacks(project, path, _nodes(project, path), name)}


def _nodes(project: Project, path: str) -> list[ast.AST]:
    tree = syntax_tree(project, path) if path.endswith(".py") and project.kind(path) else None
    return all_nodes(tree) if tree else []


def _fallbacks(project: Project, path: str, nodes: list[ast.AST], name: str) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.BoolOp(ast.Or(), [first, *_, last]) if _names(first, name):
                yield _value(project, path, last)
            case ast.IfExp(test, body, otherwise) if _tests(test, name):
                yield _value(project, path, otherwise if _names(body, name) else body)
            case ast.If(test, [ast.Assign([target], value)], []) if _tests(test, name) and _names(target, name):
                yield _value(project, path, value)
            case ast.If(test) if _tests(test, name) and not _is_skipped_if_unset(node, name):
                yield COMPUTED


def _is_skipped_if_unset(node: ast.AST, name: str) -> bool:
    """Whether it is `if size:` or `if size is not None:` with no other branch, where being unset means "do without"."""
    match node:
        case ast.If(ast.Compare(tested, [ast.IsNot()], _) | tested, _, []):
            return _names(tested, name)
    return False


def _names(node: ast.expr, name: str) -> bool:
    """Whether it is `size`, `self._size`, `config["size"]` or `config.get("size")`."""
    match node:
        case ast.Subscript(_, key) | ast.Call(ast.Attribute(_, "get"), [key]):
            return string_value(key) == name
    return (dotted_name(node) or "").rpartition(".")[2].lstrip("_") == name


def _tests(node: ast.expr, name: str) -> bool:
    """Whether a condition asks if the name is set."""
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return _tests(operand, name)
        case ast.BoolOp(_, operands):
            return any(_tests(each, name) for each in operands)
        case ast.Compare(left, _, [right]):
            return _names(left, name) and literal(unparsed(right)) in UNSET
    return _names(node, name)


def _value(project: Project, path: str, node: ast.expr) -> str:
    return default_value(project, module_at(project, path), None, unparsed(node)) or COMPUTED
