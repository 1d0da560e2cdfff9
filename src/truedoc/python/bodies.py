"""The syntax of a definition, for the few questions that its facts don't answer."""

from __future__ import annotations

import ast
from functools import lru_cache

from truedoc.python.definition_text import definition_text
from truedoc.python.facts.expressions import nested_blocks
from truedoc.python.symbols import PyFunction
from truedoc.queries.project import Project
from truedoc.syntax.python.structure import module_structure
from truedoc.syntax.python.trees import FunctionNode, own_nodes, parse_text, syntax_tree
from truedoc.text import Location


def function_at(project: Project, place: Location) -> FunctionNode | None:
    """The function that starts on a line, with the positions of its file. None where it can't be parsed."""
    node = _parsed_alone(definition_text(project, place), place.line)
    node = node or _parsed_alone(_scanned_text(project, place), place.line)
    return node if isinstance(node, FunctionNode) else None


def _scanned_text(project: Project, place: Location) -> str:
    """Like `definition_text`, but not cut short where a long string reaches the margin. It scans the whole module."""
    source = project.source(place.path)
    if source is None:
        return ""
    start = source.offset(place.line)
    ends = (each.end for each in module_structure(project, place.path).definitions if each.header[0] == start)
    return source.text[start : next(ends, start)]


def body_nodes(project: Project, function: PyFunction) -> list[ast.AST] | None:
    """Every node of the body, outside the functions and classes that it defines. None where it can't be parsed."""
    node = function_at(project, function.location)
    return list(own_nodes(node)) if node else None


def statement_at(project: Project, place: Location) -> ast.stmt | None:
    """The definition or assignment that starts on a line, outside the bodies of functions."""
    tree = syntax_tree(project, place.path)
    block = tree.body if tree else []
    while found := next((each for each in block if each.lineno <= place.line <= (each.end_lineno or 0)), None):
        if found.lineno == place.line:
            return found
        block = found.body if isinstance(found, ast.ClassDef) else [s for b in nested_blocks(found) for s in b]
    return None


# A function is a small part of its module, so the whole is never parsed for it.
@lru_cache(maxsize=128)
def _parsed_alone(text: str, line: int) -> ast.stmt | None:
    """The tree of one definition's text, with the line numbers of its file.

    None where the text was cut in the wrong place, as happens when a long string reaches the margin.
    """
    if not text[:1].isspace():
        tree = parse_text("\n" * (line - 1) + text)
        return tree.body[0] if tree and tree.body else None
    tree = parse_text("\n" * (line - 2) + f"if True:\n{text}")
    return tree.body[0].body[0] if tree and isinstance(tree.body[0], ast.If) else None
