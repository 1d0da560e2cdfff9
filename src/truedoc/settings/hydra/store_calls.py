"""Finds the calls of `ConfigStore.store` in a module, and unrolls the loops over written tables that hold them."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from truedoc.syntax.python.trees import all_nodes

_PARAMETERS = ("name", "node", "group", "package")
_MOST_TURNS = 200

Arguments = dict[str, ast.expr]
"""By the name of the parameter. What is unpacked is listed as `**`."""


def store_calls(tree: ast.Module) -> Iterator[tuple[ast.Call, Arguments]]:
    """Each call with its arguments, and once for each turn where a loop's variables can be put in their place."""
    nodes = list(all_nodes(tree))
    turns: dict[ast.AST, list[Arguments]] = {}
    for loop in (each for each in nodes if isinstance(each, ast.For)):
        # Any other statement could change a variable, or skip a turn.
        calls = [each.value for each in loop.body if isinstance(each, ast.Expr) and _is_store_call(each.value)]
        if len(calls) == len(loop.body) and (bindings := _turns(loop, nodes)):
            turns |= dict.fromkeys(calls, bindings)
    for call in nodes:
        if isinstance(call, ast.Call) and _is_store_call(call):
            given = dict(zip(_PARAMETERS, call.args, strict=False))
            given |= {each.arg or "**": each.value for each in call.keywords}
            for bound in turns.get(call, [{}]):
                yield call, {name: _bound(each, bound) for name, each in given.items()}


def _is_store_call(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "store"


def _bound(argument: ast.expr, variables: Arguments) -> ast.expr:
    return variables.get(argument.id, argument) if isinstance(argument, ast.Name) else argument


def _turns(loop: ast.For, nodes: list[ast.AST]) -> list[Arguments]:
    """What the loop's variables stand for in each turn. Empty where that isn't written out."""
    targets = loop.target.elts if isinstance(loop.target, ast.Tuple) else [loop.target]
    names = [each.id for each in targets if isinstance(each, ast.Name)]
    rows: list[list[ast.expr]] = []
    match loop.iter:
        case ast.Call(ast.Attribute(owner, "items"), []) if isinstance(table := _written(owner, nodes), ast.Dict):
            rows = [[key, value] if key else [] for key, value in zip(table.keys, table.values, strict=True)]
        case source if isinstance(items := _written(source, nodes), (ast.List, ast.Tuple)):
            rows = [each.elts if isinstance(each, (ast.List, ast.Tuple)) else [each] for each in items.elts]
    if len(rows) > _MOST_TURNS or any(not len(row) == len(names) == len(targets) for row in rows):
        return []
    return [dict(zip(names, row, strict=True)) for row in rows]


def _written(expression: ast.expr, nodes: list[ast.AST]) -> ast.expr | None:
    """The expression itself, or the value of a name that only its assignment and this use mention."""
    if not isinstance(expression, ast.Name):
        return expression
    uses = [
        each for each in nodes if isinstance(each, ast.Name) and each.id == expression.id and each is not expression
    ]
    for node in nodes:
        if isinstance(node, ast.Assign) and node.targets == uses:
            return node.value
        if isinstance(node, ast.AnnAssign) and [node.target] == uses:
            return node.value
    return None
