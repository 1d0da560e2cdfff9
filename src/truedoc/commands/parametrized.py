"""Reads the cases of a `parametrize` decorator, which pytest and nox write alike."""

from __future__ import annotations

import ast
from collections import Counter
from typing import NamedTuple

from truedoc.syntax.python.trees import all_nodes, dotted_name, name_bound_by, string_value

_LONGEST_CHAIN = 8


class Case(NamedTuple):
    values: dict[str, object]
    """By parameter. They may be left out where the case has an id."""
    id: str | None


class Constants:
    """The names that a module binds once, at its top, and of which it calls no method."""

    def __init__(self, tree: ast.Module) -> None:
        nodes = all_nodes(tree)
        bindings = Counter(map(name_bound_by, nodes))
        changed = {dotted_name(node.value) for node in nodes if isinstance(node, ast.Attribute)}
        self._values: dict[str, ast.expr] = {}
        for statement in tree.body:
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                    if bindings[name] == 1 and name not in changed:
                        self._values[name] = value

    def resolved(self, node: ast.expr) -> ast.expr:
        """The expression that a name stands for. Anything else stays as it is."""
        for _ in range(_LONGEST_CHAIN):
            node = self._values.get(node.id, node) if isinstance(node, ast.Name) else node
        return node

    def items(self, node: ast.expr) -> list[ast.expr] | None:
        """The items of a list or tuple that is written out."""
        node = self.resolved(node)
        if isinstance(node, (ast.List, ast.Tuple)) and not any(isinstance(each, ast.Starred) for each in node.elts):
            return node.elts
        return None


def cases_of(decorator: ast.expr, constants: Constants) -> list[Case] | None:
    """The cases of `parametrize("size, price", [("s", 1), param("l", 2, id="large")])`. None if any is computed."""
    match decorator:
        case ast.Call(_, [stated_names, stated_rows], keywords):
            names, rows = _names(stated_names, constants), constants.items(stated_rows)
        case _:
            return None
    if not names or not rows or any(each.arg is None for each in keywords):
        return None
    ids: list[str | None] = [None] * len(rows)
    for keyword in (each for each in keywords if each.arg == "ids"):
        ids = [string_value(each) for each in constants.items(keyword.value) or ()]
        if len(ids) != len(rows) or None in ids:
            return None
    cases = [case for row, id_ in zip(rows, ids, strict=True) if (case := _case(names, row, id_, constants))]
    return cases if len(cases) == len(rows) else None


def _names(node: ast.expr, constants: Constants) -> list[str] | None:
    texts = [string_value(constants.resolved(each)) for each in constants.items(node) or [node]]
    return None if None in texts else [name.strip() for text in texts if text for name in text.split(",") if name]


def _case(names: list[str], row: ast.expr, id_: str | None, constants: Constants) -> Case | None:
    if isinstance(row, ast.Call) and (dotted_name(row.func) or "").rpartition(".")[2] == "param":
        for keyword in (each for each in row.keywords if each.arg in ("id", None)):
            if (id_ := string_value(keyword.value)) is None:
                return None
        items = row.args
    elif isinstance(constants.resolved(row), (ast.Name, ast.Call)):
        return None  # it may be a `param` with an id of its own
    else:
        items = [row] if len(names) == 1 else constants.items(row) or []
    values = [each.value for each in map(constants.resolved, items) if isinstance(each, ast.Constant)]
    if len(values) == len(items) == len(names):
        return Case(dict(zip(names, values, strict=True)), id_)
    return Case(dict.fromkeys(names), id_) if id_ else None
