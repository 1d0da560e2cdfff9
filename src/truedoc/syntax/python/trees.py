"""Parses Python quietly, a module once for all who ask for it in turn, and reads names and places off its nodes."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import Any, cast

from truedoc.queries.project import Project
from truedoc.syntax.python.nodes import IS_LAZY, TYPE_PARAMETERS, TemplateString, TypeParameter, TypeStatement, Unpacked
from truedoc.syntax.python.parsing import Mode, parse_python
from truedoc.syntax.python.recent import Recent
from truedoc.text import Location, Source

_BINDING = frozenset(
    {ast.Name, ast.arg, ast.alias, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef}
    | {ast.ExceptHandler, ast.MatchAs, ast.MatchStar}
)


def syntax_tree(project: Project, path: str) -> ast.Module | None:
    """A file's tree, which must not be changed. None where it is unreadable or isn't valid Python."""
    source = project.source(path)
    return None if source is None else _parse(source)


# A tree is some forty times the size of its text, so only the latest are kept.
_parse = Recent(lambda source: parse_text(source.text), most_characters=200_000)


def parse_text(text: str) -> ast.Module | None:
    return cast("ast.Module | None", _quietly(text, "exec"))


@lru_cache(maxsize=4096)
def parse_expression(text: str) -> ast.expr | None:
    tree = _quietly(f"({text}\n)", "eval")
    return tree.body if isinstance(tree, ast.Expression) else None


def _quietly(text: str, mode: Mode) -> ast.AST | None:
    try:
        return parse_python(text, mode)
    except (SyntaxError, RecursionError, MemoryError):
        return None


FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
Parents = dict[ast.AST, ast.AST]
Positioned = ast.expr | ast.stmt | ast.arg | ast.alias | ast.keyword | ast.excepthandler | ast.pattern


def type_parameters(node: FunctionNode | ast.ClassDef | TypeStatement) -> tuple[str, ...]:
    """The names in the brackets of `class Box[T]`, `def first[T]` or `type Pair[T]`."""
    return tuple(each.name for each in bounded_parameters(node))


def bounded_parameters(node: FunctionNode | ast.ClassDef | TypeStatement) -> tuple[TypeParameter, ...]:
    """Like `type_parameters`, with their bounds."""
    return getattr(node, TYPE_PARAMETERS, ())


def is_lazy(statement: ast.stmt) -> bool:
    """Whether it is a `lazy import`, which loads nothing until the name is used."""
    return bool(getattr(statement, IS_LAZY, False))


def node_span(source: Source, node: Positioned) -> tuple[int, int]:
    """The character offsets of a node."""
    end_line, end_column = node.end_lineno or node.lineno, node.end_col_offset or 0
    if source.text.isascii():
        starts = source.line_starts
        return starts[node.lineno - 1] + node.col_offset, starts[end_line - 1] + end_column
    return source.offset_of_byte(node.lineno, node.col_offset), source.offset_of_byte(end_line, end_column)


def node_text(source: Source, node: Positioned) -> str:
    start, end = node_span(source, node)
    return source.text[start:end]


def node_location(source: Source, node: Positioned) -> Location:
    return source.location(*node_span(source, node))


def unparsed(node: ast.AST) -> str:
    """What `ast.unparse` gives, but with each f-string as `f'{...}'`.

    Interpreters choose other quotes for one, and Python 3.11 raises an error where a field holds a backslash. Nor can
    `ast.unparse` write the nodes of `nodes.py`.
    """
    is_plain = not any(isinstance(each, _WRITTEN_OTHERWISE) for each in all_nodes(node))
    return ast.unparse(node if is_plain else _writable(node))


_WRITTEN_OTHERWISE = (ast.JoinedStr, TemplateString, TypeStatement, Unpacked)


def _writable(node: Any) -> Any:
    """A copy of a node, or of the value of one of its fields, with none of `_WRITTEN_OTHERWISE` as it was."""
    match node:
        case ast.JoinedStr() | TemplateString():
            return ast.JoinedStr([ast.FormattedValue(ast.Constant(...), -1, None)])
        case TypeStatement(name, value):
            return ast.AnnAssign(name, ast.Name("TypeAlias", ast.Load()), _writable(value), simple=1)
        case Unpacked(operands):
            return ast.Starred(_writable(operands[0]), ast.Load()) if operands else ast.Constant(...)
    if isinstance(node, list):
        return list(map(_writable, node))
    if not isinstance(node, ast.AST):
        return node
    twin = type(node).__new__(type(node))
    vars(twin).update((name, _writable(value)) for name, value in vars(node).items())
    return twin


def all_nodes(tree: ast.AST) -> list[ast.AST]:
    """What `ast.walk` yields, in half its time."""
    nodes = [tree]
    for node in nodes:
        for name in node._fields:
            child = getattr(node, name, None)
            if type(child) is list:
                nodes += [each for each in child if isinstance(each, ast.AST)]
            elif isinstance(child, ast.AST):
                nodes.append(child)
    return nodes


def dotted_name(node: ast.AST | None) -> str | None:
    """`a.b.c` for a name or a chain of attributes on one."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id, *reversed(parts)]) if isinstance(node, ast.Name) else None


def called_name(node: ast.AST) -> str:
    """The dotted name of a decorator or a callee: `a.b` for both `a.b` and `a.b()`. Empty where it has none."""
    return dotted_name(node.func if isinstance(node, ast.Call) else node) or ""


def last_name(node: ast.AST) -> str:
    """The name that an expression ends with: `c` for `a.b.c` and `a.b.c()`. Empty where it ends with none."""
    node = node.func if isinstance(node, ast.Call) else node
    if isinstance(node, ast.Name):
        return node.id
    return node.attr if isinstance(node, ast.Attribute) else ""


def string_value(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def tuple_items(node: ast.expr) -> list[ast.expr]:
    """The items of a tuple, or else the node alone, as in `dict[str, int]` and `list[int]`."""
    return node.elts if isinstance(node, ast.Tuple) else [node]


def before_star(arguments: list[ast.expr]) -> list[ast.expr]:
    """The arguments of a call whose position is certain: those before the first `*args`."""
    return list(takewhile(lambda each: not isinstance(each, ast.Starred), arguments))


def own_nodes(function: FunctionNode) -> Iterator[ast.AST]:
    """The nodes of a function's body, without those of the functions and classes in it."""
    pending: list[ast.AST] = list(reversed(function.body))
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, (FunctionNode, ast.Lambda, ast.ClassDef)):
            pending += reversed(list(ast.iter_child_nodes(node)))


def is_ellipsis(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Constant) and node.value is ...


def parents_in(tree: ast.AST) -> Parents:
    """The parent of each node below the root."""
    parents = {}
    nodes = [tree]
    for node in nodes:
        for child in ast.iter_child_nodes(node):
            parents[child] = node
            nodes.append(child)
    return parents


def nodes_around(node: ast.AST, parents: Parents) -> Iterator[ast.AST]:
    """The nodes that hold this one, from its parent outwards."""
    while node in parents:
        node = parents[node]
        yield node


def name_bound_by(node: ast.AST) -> str | None:
    """The name that this very node binds or deletes, whatever the nodes below it do."""
    if type(node) not in _BINDING:  # few are, and a `match` is slow to fail
        return None
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name):
            return name
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return node.name
        case ast.ExceptHandler() | ast.MatchAs() | ast.MatchStar():
            return node.name
    return None
