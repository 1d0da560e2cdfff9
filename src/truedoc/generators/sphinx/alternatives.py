"""The values that a variable of `conf.py` may take, where conditions choose among literals."""

from __future__ import annotations

import ast

from truedoc.syntax.python.trees import all_nodes, dotted_name, string_value


def literal_strings_of(tree: ast.Module, variable: str) -> list[str] | None:
    """Each string that is assigned or added to the variable. None where it is used in any other way.

    With `extensions = ["a"]` and `extensions.append("b")` under some condition, they are `a` and `b`.
    """
    nodes = all_nodes(tree)
    values = [value for node in nodes if (value := _given_to(node, variable))]
    uses = [node for node in nodes if (dotted_name(node) or "").rpartition(".")[2] == variable]
    items = [item for value in values for item in (value.elts if isinstance(value, (ast.List, ast.Tuple)) else [value])]
    names = [name for item in items if (name := string_value(item)) is not None]
    return names if values and len(values) == len(uses) and len(names) == len(items) else None


def _given_to(node: ast.AST, variable: str) -> ast.expr | None:
    match node:
        case (
            ast.Assign([target], value)
            | ast.AugAssign(target, _, value)
            | ast.AnnAssign(target, _, ast.expr() as value)
        ):
            return value if dotted_name(target) == variable else None
        case ast.Call(ast.Attribute(target, "append" | "extend" | "insert" | "remove"), [*_, value]):
            return value if dotted_name(target) == variable else None
    return None
