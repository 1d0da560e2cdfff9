"""What a function returns, as far as its body shows without being run: literals, calls, and locals that hold one."""

from __future__ import annotations

import ast
from collections import Counter

from truedoc.python.bodies import function_at
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.literals import DISPLAY_TYPES
from truedoc.syntax.python.trees import FunctionNode, all_nodes, dotted_name, name_bound_by, own_nodes
from truedoc.text import Location

BUILTIN = "<builtins>"
"""Stands for the module `builtins` in a summary, where no name of the function's module can hide it."""

_DISPLAYS = DISPLAY_TYPES | {ast.Tuple: tuple}


@stored_query
def returned_at(project: Project, path: str, line: str) -> tuple[str, ...]:
    """`returned_summaries` for the function that starts on this line."""
    node = function_at(project, Location.of_line(path, int(line)))
    return returned_summaries(node) if node else ("...",)


def returned_summaries(node: FunctionNode) -> tuple[str, ...]:
    """What it returns or yields other than `None`: `Cart()` for a call, `self`, `self.lines`, or else `...`.

    A literal is given as a call of its class. A local that is assigned only once stands for its value.
    """
    nodes = list(own_nodes(node))
    bindings = Counter(name for each in all_nodes(node) if each is not node for name in _names_bound_by(each))
    values = {
        each.targets[0].id: each.value
        for each in nodes
        if isinstance(each, ast.Assign) and isinstance(each.targets[0], ast.Name) and bindings[each.targets[0].id] == 1
    }
    # An attribute that is set on a local is one that its class may not show.
    changed = {dotted_name(each.value) for each in nodes if isinstance(each, ast.Attribute) and _is_stored(each)}
    yields = [each for each in nodes if isinstance(each, (ast.Yield, ast.YieldFrom))]
    if any(isinstance(each, ast.YieldFrom) for each in yields):
        return ("...",)
    returns = [each for each in nodes if isinstance(each, ast.Return) and not yields]
    givers: list[ast.Yield | ast.YieldFrom | ast.Return] = [*yields, *returns]
    summaries = []
    for each in givers:
        if each.value:
            name = each.value.id if isinstance(each.value, ast.Name) else None
            summary = _summary(values[name] if name in values and name not in changed else each.value)
            root = summary.removesuffix("()").partition(".")[0]
            summaries.append("..." if root != "self" and bindings[root] else summary)
    return tuple(dict.fromkeys(each for each in summaries if each != "None"))


def _is_stored(node: ast.Attribute) -> bool:
    return not isinstance(node.ctx, ast.Load)


def _names_bound_by(node: ast.AST) -> list[str | None]:
    """A `global` counts as a second binding, since other code may set the name."""
    return [*node.names] if isinstance(node, (ast.Global, ast.Nonlocal)) else [name_bound_by(node)]


def _summary(value: ast.expr) -> str:
    match value:
        case ast.Constant(None):
            return "None"
        case ast.Constant(str() | bytes() | int() | float() as constant):
            return f"{BUILTIN}.{type(constant).__name__}()"
        case ast.Call(callee):
            return f"{name}()" if (name := dotted_name(callee)) else "..."
        case ast.Name("self"):
            return "self"
        case ast.Attribute(ast.Name("self"), name):
            return f"self.{name}"
    return f"{BUILTIN}.{_DISPLAYS[type(value)].__name__}()" if type(value) in _DISPLAYS else "..."
