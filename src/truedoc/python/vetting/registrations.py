"""What the project's code adds to a table after it is written. Tables and functions are matched by their last name."""

from __future__ import annotations

import ast
import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from truedoc.python.facts.mentions import unpacked_in
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.syntax.python.trees import (
    FunctionNode,
    Parents,
    dotted_name,
    name_bound_by,
    nodes_around,
    parents_in,
    string_value,
    syntax_tree,
)
from truedoc.vocabulary.lookups import core_files_with, matches_in_core

_MOST_FILES = 40
_READING_METHODS = frozenset({"get", "keys", "values", "items", "copy", "index", "count", "union", "difference", "pop"})
_READING_FUNCTIONS = frozenset(
    {"sorted", "list", "tuple", "set", "frozenset", "dict", "len", "str", "repr", "iter", "enumerate", "zip", "map"}
    | {"min", "max", "any", "all", "print", "join", "format", "get_close_matches", "Choice", "in_"}
)
_READING_SYNTAX = (ast.Compare, ast.For, ast.comprehension, ast.FormattedValue, ast.Starred, ast.BinOp, ast.UnaryOp)


class Additions(NamedTuple):
    """The ways in which a table grows."""

    is_changed: bool = False
    names: tuple[str, ...] = ()
    """The keys that are evidently added."""
    is_complete: bool = True
    """The project itself adds no others."""
    registrars: tuple[str, ...] = ()
    """The functions that add a key which they are given."""


_UNTRACED = Additions(is_changed=True, is_complete=False)


@stored_query
def additions_to(project: Project, table: str) -> Additions:
    """What the core source adds to the tables that have this name."""
    uses = _uses(project, table)
    if uses is None:
        return _UNTRACED
    return joined_additions([_added_by(project, node, parents) for node, parents in uses])


def joined_additions(parts: list[Additions]) -> Additions:
    return Additions(
        any(each.is_changed for each in parts),
        tuple(dict.fromkeys(name for each in parts for name in each.names)),
        all(each.is_complete for each in parts),
        tuple(dict.fromkeys(name for each in parts for name in each.registrars)),
    )


def _uses(project: Project, name: str) -> list[tuple[ast.AST, Parents]] | None:
    """Each node that reads the name, or imports it as another. None where they are too many, or can't be read."""
    paths = (path for path in core_files_with(project, name, rf"\b{re.escape(name)}\b") if path.endswith(".py"))
    found: list[tuple[ast.AST, Parents]] = []
    for count, path in enumerate(paths):
        tree = syntax_tree(project, path) if count < _MOST_FILES else None
        if tree is None:
            return None
        parents = parents_in(tree)
        found += [(node, parents) for node in parents if _is_use(node, name, parents)]
    return found


def _is_use(node: ast.AST, name: str, parents: Parents) -> bool:
    match node:
        case ast.Name(written, context) | ast.Attribute(_, written, context) if written == name:
            return isinstance(context, ast.Load) or isinstance(parents[node], ast.AugAssign)
        case ast.alias(written, str(other)):
            return written == name != other
    return False


@lru_cache(maxsize=256)
def local_table(function: FunctionNode, name: str) -> ast.expr | None:
    """What is assigned to a function's variable that is assigned once, and then only read."""
    parents = parents_in(function)
    bound = [parents[node] for node in parents if name_bound_by(node) == name]
    if len(bound) != 1 or not isinstance(bound[0], (ast.Assign, ast.AnnAssign)):
        return None
    targets = bound[0].targets if isinstance(bound[0], ast.Assign) else [bound[0].target]
    is_only_read = all(_only_reads(node, parents) for node in parents if _is_use(node, name, parents))
    return bound[0].value if is_only_read and list(map(dotted_name, targets)) == [name] else None


def _added_by(project: Project, node: ast.AST, parents: Parents) -> Additions:
    """What one use of a table adds to it."""
    match parent := parents[node]:
        case ast.Subscript(value, key, ast.Store()) if value is node:
            return _added_key(project, key, parents)
        case ast.Attribute(_, "setdefault" | "add" | "append") if isinstance(call := parents[parent], ast.Call):
            return _added_key(project, call.args[0], parents) if call.args else _UNTRACED
    return Additions() if _only_reads(node, parents) else _UNTRACED


def _only_reads(node: ast.AST, parents: Parents) -> bool:
    """Whether this use of a table neither adds to it, nor lets other code do so."""
    if any(isinstance(each, ast.Raise) for each in nodes_around(node, parents)):
        return True
    match parent := parents[node]:
        case ast.Subscript(_, _, context):
            return not isinstance(context, ast.Store)
        case ast.Attribute(_, method):
            return method in _READING_METHODS
        case ast.Call(callee):
            return (callee.attr if isinstance(callee, ast.Attribute) else dotted_name(callee)) in _READING_FUNCTIONS
        case ast.keyword(keyword):
            return keyword in (None, "choices")
        case ast.Dict():
            return node in unpacked_in(parent)
    return isinstance(parent, (*_READING_SYNTAX, ast.If))


def _added_key(project: Project, key: ast.expr, parents: Parents) -> Additions:
    """The keys that an expression may stand for, where it is stored in a table."""
    if (written := string_value(key)) is not None:
        return Additions(is_changed=True, names=(written,))
    if isinstance(key, ast.Call) and isinstance(key.func, ast.Attribute) and key.func.attr == "lower":
        found = _added_key(project, key.func.value, parents)
        return found._replace(names=tuple(each.lower() for each in found.names))
    if isinstance(key, ast.Attribute):
        return _named_by_attribute(project, key, parents)
    for function in (each for each in nodes_around(key, parents) if isinstance(each, FunctionNode)):
        by_position = [each.arg for each in (*function.args.posonlyargs, *function.args.args)]
        by_position = [each for each in by_position if each not in RECEIVERS]
        if isinstance(key, ast.Name) and key.id in (*by_position, *(each.arg for each in function.args.kwonlyargs)):
            position = by_position.index(key.id) if key.id in by_position else None
            found = _registered_through(project, function.name, key.id, position)
            return joined_additions([found, _UNTRACED]) if _rebinds(function, key.id) else found
    return _UNTRACED


def _named_by_attribute(project: Project, key: ast.Attribute, parents: Parents) -> Additions:
    """The keys of `TILLS[cls.name] = cls`, from the definitions that the function around it decorates."""
    functions = [each.name for each in nodes_around(key, parents) if isinstance(each, FunctionNode)]
    uses = _uses(project, functions[-1]) if functions and not functions[-1].startswith("__") else None
    names = [_attribute_of_decorated(node, above, key.attr) for node, above in uses or ()]
    if names and None not in names:
        return Additions(is_changed=True, names=tuple(filter(None, names)))
    # Any class may have such an attribute, and a subclass may compute it.
    stated = matches_in_core(project, key.attr, rf"""{key.attr}(?:: [\w\[\]]+)? = ["']([\w.-]+)["']\n""")
    return _UNTRACED._replace(names=tuple(match[1] for _, match in islice(stated, _MOST_FILES)))


def _attribute_of_decorated(decorator: ast.AST, parents: Parents, attribute: str) -> str | None:
    """The string that the definition under this decorator has as an attribute, such as `name = "card"`."""
    definition = parents[decorator]
    if not isinstance(definition, (FunctionNode, ast.ClassDef)) or decorator not in definition.decorator_list:
        return None
    if attribute == "__name__":
        return definition.name
    for statement in definition.body:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if name == attribute:
                return string_value(value)
    return None


def _rebinds(function: FunctionNode, name: str) -> bool:
    stores = (each for each in ast.walk(function) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store))
    return any(each.id == name for each in stores)


def _registered_through(project: Project, registrar: str, keyword: str, position: int | None) -> Additions:
    """The keys that the project's calls of a function pass for one of its parameters."""
    uses = None if registrar.startswith("__") else _uses(project, registrar)
    parts = [Additions(is_changed=True, is_complete=uses is not None, registrars=(registrar,))]
    for node, parents in uses or ():
        call, name = parents[node], None
        if isinstance(call, ast.Call) and call.func is node:
            given = [each.value for each in call.keywords if each.arg == keyword]
            given += call.args[position : position + 1] if position is not None else []
            name = string_value(given[0]) if given else None
        parts.append(_UNTRACED if name is None else Additions(names=(name,)))
    return joined_additions(parts)
