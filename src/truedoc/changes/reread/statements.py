"""Which statements of a module a change really altered. Layout, comments, docstrings and annotations don't count."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from truedoc.history.line_diff import Hunk, hunks
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import FunctionNode, string_value, syntax_tree

Scope = tuple[FunctionNode | ast.ClassDef, ...]
"""The definitions around a statement, outermost first. A `def` or `class` line lies in its own."""

_BODIES = ("body", "orelse", "handlers", "finalbody", "cases")
_NO_BEHAVIOUR = {*_BODIES, "ctx", "kind", "type_comment", "returns"}


class Altered(NamedTuple):
    """A statement of either revision that the other lacks. Of a compound one, only the header is meant."""

    statement: ast.AST
    scope: Scope
    hunk: Hunk
    lines: range
    """The hunk's lines in the statement's revision."""


def altered_statements(project: Project, base: Project, path: str) -> list[Altered]:
    """Those of both revisions, the new one's first. A module that doesn't parse, or nests too deeply, has none."""
    old_tree, new_tree = syntax_tree(base, path), syntax_tree(project, path)
    if old_tree is None or (new_tree is None and project.kind(path)):
        return []
    edits = hunks(project, path)
    try:
        old = list(_touched(old_tree, (), [(hunk, hunk.old) for hunk in edits]))
        new = list(_touched(new_tree, (), [(hunk, hunk.new) for hunk in edits])) if new_tree else []
    except RecursionError:
        return []
    common = {identity for identity, _ in old} & {identity for identity, _ in new}
    differing = (each for identity, each in (*new, *old) if identity not in common)
    return [each for each in differing if each.lines.start <= _header_end(each.statement)]


def is_edited(node: ast.AST, lines: range) -> bool:
    """Whether a node has one of these lines. Where there are none, whether the gap lies inside it."""
    first, last = _extent(node)
    return first < lines.stop and lines.start <= last


def _extent(node: ast.AST) -> tuple[int, int]:
    if isinstance(node, ast.match_case):
        return node.pattern.lineno, _extent(node.body[-1])[1]
    first = next(iter(getattr(node, "decorator_list", ())), node)
    return getattr(first, "lineno", 0), getattr(node, "end_lineno", 0)


def _touched(parent: ast.AST, scope: Scope, edits: Sequence[tuple[Hunk, range]]) -> Iterator[tuple[object, Altered]]:
    """The statements below a node that have edited lines, each with what stays the same if only its form changed."""
    in_function = bool(scope) and isinstance(scope[-1], FunctionNode)
    for field in _BODIES:
        previous: ast.AST | None = parent if in_function else None
        for statement in filter(_does_something, getattr(parent, field, ())):
            if inside := [(hunk, lines) for hunk, lines in edits if is_edited(statement, lines)]:
                own = (*scope, statement) if isinstance(statement, FunctionNode | ast.ClassDef) else scope
                # In a function, the order and the nesting of statements matter too.
                identity = tuple(each.name for each in own), _shape(statement), _shape(previous), previous is parent
                yield from ((identity, Altered(statement, own, hunk, lines)) for hunk, lines in inside)
                yield from _touched(statement, own, inside)
            previous = statement if in_function else None


def _does_something(statement: ast.AST) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and string_value(statement.value) is not None
    return not is_docstring and not isinstance(statement, ast.Import | ast.ImportFrom | ast.Pass)


def _header_end(statement: ast.AST) -> int:
    body = getattr(statement, "body", None) or getattr(statement, "cases", None)
    return max(_extent(body[0])[0] - 1, getattr(statement, "lineno", 0)) if body else _extent(statement)[1]


def own_parts(statement: ast.AST) -> list[ast.AST]:
    """The nodes right below a statement, without its bodies."""
    values = (value for field, value in ast.iter_fields(statement) if field not in _NO_BEHAVIOUR)
    children = (each for value in values for each in (value if isinstance(value, list) else [value]))
    return [each for each in children if isinstance(each, ast.AST)]


def _shape(node: object) -> object:
    """What a node says, comparably: no places, no bodies, and no annotations but those that call something."""
    if isinstance(node, list):
        return tuple(map(_shape, node))
    if not isinstance(node, ast.AST):
        return repr(node)
    if isinstance(node, ast.AnnAssign) and node.value and not _calls(node.annotation):
        return "Assign", (_shape([node.target]), _shape(node.value))
    if isinstance(node, ast.arg) and not (node.annotation and _calls(node.annotation)):
        return node.arg
    skipped = {"ctx", "kind"} if isinstance(node, ast.expr) else _NO_BEHAVIOUR
    return type(node).__name__, tuple(_shape(value) for field, value in ast.iter_fields(node) if field not in skipped)


def _calls(annotation: ast.AST) -> bool:
    """Whether it declares more than a type, as `Annotated[int, Option(min=1)]` does."""
    return any(isinstance(each, ast.Call) for each in ast.walk(annotation))
