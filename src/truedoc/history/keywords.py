"""Which functions and classes took a keyword until lately, for their own use."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from truedoc.history.commits import revision_before, text_at, when
from truedoc.history.removals import committed_losers, edited_losers
from truedoc.python.facts.mentions import key_used
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.parameters import declared_parameters
from truedoc.syntax.python.trees import FunctionNode, all_nodes, parse_text, string_value

_MOST_TRIED = 8
"""Each file costs a git process."""


class LostKeyword(NamedTuple):
    owner: str
    """The name of the class or function, or `Class.method`."""
    when: str
    """A phrase such as "in commit 1a2b3c4d (2024-05-01)"."""
    had_catch_all: bool


@stored_query
def lost_keywords(project: Project, name: str) -> list[LostKeyword]:
    """The definitions that had a parameter, field or popped key of this name, which no source spells any more.

    One that only passed it on is left out: the keyword may be another package's, and still reach it.
    """
    lost = []
    for commit, path in islice([*edited_losers(project, name), *committed_losers(project, name)], _MOST_TRIED):
        tree = parse_text(text_at(project, revision_before(commit), path) or "")
        for owner, had_catch_all in _takers(tree.body, name, "") if tree else ():
            lost.append(LostKeyword(owner, when(project, commit), had_catch_all))
    return lost


def _takers(body: list[ast.stmt], name: str, owner: str) -> Iterator[tuple[str, bool]]:
    """The title of each definition in a body that takes the keyword itself, and whether it has `**kwargs`."""
    for node in body:
        match node:
            case ast.ClassDef() if not _passes_on(node, name):
                yield from _takers(node.body, name, f"{owner}.{node.name}".lstrip("."))
            case ast.AnnAssign(ast.Name(field)) if field == name and owner:
                yield owner, False
            case ast.FunctionDef() | ast.AsyncFunctionDef() if _takes(node, name) and not _passes_on(node, name):
                title = owner if node.name == "__init__" else f"{owner}.{node.name}".lstrip(".")
                yield title, node.args.kwarg is not None


def _takes(function: FunctionNode, name: str) -> bool:
    """Whether the function has a parameter of this name, or pops the name from its `**kwargs`."""
    if any(node.arg == name for node, kind, _ in declared_parameters(function.args) if not kind.startswith("var-")):
        return True
    catch_all = function.args.kwarg
    calls = (each for each in all_nodes(function) if isinstance(each, ast.Call))
    pops = (each for each in calls if isinstance(each.func, ast.Attribute) and each.func.attr == "pop")
    return catch_all is not None and any(key_used(each, catch_all.arg) == name for each in pops)


def _passes_on(definition: ast.stmt, name: str) -> bool:
    """Whether it hands something on under this name, or hands the parameter to a method of its base."""
    for node in all_nodes(definition):
        match node:
            case ast.keyword(keyword) if keyword == name:
                return True
            case ast.Subscript(_, key, ast.Store()) if string_value(key) == name:
                return True
            case ast.Dict(keys) if name in map(string_value, keys):
                return True
            case ast.Call(ast.Attribute(ast.Call(ast.Name("super")), _) | ast.Attribute(_, "__init__"), arguments):
                if any(isinstance(each, ast.Name) and each.id == name for each in arguments):
                    return True
    return False
