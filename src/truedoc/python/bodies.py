"""The syntax of a function's body, for the few questions that its facts don't answer."""

from __future__ import annotations

import ast

from truedoc.python.symbols import PyFunction
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import FunctionNode, syntax_tree


def body_nodes(project: Project, function: PyFunction) -> list[ast.AST] | None:
    """Every node of the body, outside the functions and classes that it defines. None where it can't be parsed.

    This parses the whole module, so ask only where a claim has failed.
    """
    tree = syntax_tree(project, function.location.path)
    definition = _definition(tree, function) if tree else None
    if definition is None:
        return None
    nodes: list[ast.AST] = list(definition.body)
    for node in nodes:
        if not isinstance(node, (FunctionNode, ast.ClassDef, ast.Lambda)):
            nodes += ast.iter_child_nodes(node)
    return nodes


def _definition(tree: ast.Module, function: PyFunction) -> FunctionNode | None:
    line = function.location.line
    around: list[ast.AST] = [tree]
    for node in around:
        if isinstance(node, FunctionNode) and node.lineno == line and node.name == function.facts.name:
            return node
        children = ast.iter_child_nodes(node)
        around += [each for each in children if getattr(each, "lineno", 0) <= line <= getattr(each, "end_lineno", line)]
    return None
