"""How the project's own code uses a method or property, found by its name."""

from __future__ import annotations

import ast
from itertools import islice
from typing import Literal, NamedTuple

from truedoc.python.binding import Arguments
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.standard_names import BUILTIN_NAMES, RECEIVERS
from truedoc.syntax.python.trees import (
    FunctionNode,
    Parents,
    all_nodes,
    dotted_name,
    nodes_around,
    parents_in,
    syntax_tree,
    unparsed,
)
from truedoc.text import Location
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import core_files_with

_MOST_FILES = 40
_DEEPEST_RECEIVER = 3
_INSPECTS = regex(
    r"\b(?:signature|get(?:full)?argspec|co_argcount|co_varnames|callable)\b|except \(?[\w, ]*TypeError"
    r"|(?i:is_?(?:coroutine|awaitable|async|future))|isinstance\([^)]*(?:Awaitable|Coroutine)"
)
# Taken from a class, a method is a particular one, or is given its receiver by hand.
_ON_A_CLASS = regex(r"^(?:super|type)\(|(?:^|\.)(?:__class__|_?[A-Z][a-z]\w*)$")


ResultUse = Literal["awaited", "used", "handed-on"]
"""What becomes of a result. One that is dropped counts as `used`. One that is `handed-on` may be awaited elsewhere."""


class Site(NamedTuple):
    """One read of `receiver.name`."""

    location: Location
    receiver: str
    """The class around it where the receiver is `self` or `cls`; else the receiver's annotation, if it has one."""
    is_on_self: bool
    arguments: Arguments | None
    """None where it isn't called on the spot."""
    result: ResultUse
    adapts: bool
    """The function around it inspects what it calls, or tries again on a `TypeError`."""


class Sites(NamedTuple):
    """All that the core source does with one name."""

    reads: tuple[Site, ...] = ()
    definers: tuple[tuple[str, str], ...] = ()
    """The path and name of each class that has a `def` of this name."""


@stored_query
def sites_of(project: Project, name: str) -> Sites | None:
    """Where the core source reads an attribute of this name, and which classes define it.

    None where too many files have the name, or one of them can't be parsed.
    """
    reads: list[Site] = []
    definers: list[tuple[str, str]] = []
    paths = (path for path in core_files_with(project, name, rf"(?:\.|def ){name}\b") if path.endswith(".py"))
    first = list(islice(paths, _MOST_FILES + 1))
    if len(first) > _MOST_FILES:
        return None
    for path in first:
        tree = syntax_tree(project, path)
        if tree is None:
            return None
        parents = parents_in(tree)
        for node, parent in parents.items():
            if isinstance(node, FunctionNode) and node.name == name and isinstance(parent, ast.ClassDef):
                definers.append((path, parent.name))
            elif isinstance(node, ast.Attribute) and node.attr == name and _is_read_from_instance(node):
                reads.append(_site(path, node, parents))
    return Sites(tuple(reads), tuple(definers))


def _is_read_from_instance(node: ast.Attribute) -> bool:
    return isinstance(node.ctx, ast.Load) and not _ON_A_CLASS.search(unparsed(node.value))


def _site(path: str, node: ast.Attribute, parents: Parents) -> Site:
    around = list(nodes_around(node, parents))
    functions = [each for each in around if isinstance(each, FunctionNode)]
    written = dotted_name(node.value)
    is_on_self = written in RECEIVERS
    if is_on_self:
        receiver = next((each.name for each in around if isinstance(each, ast.ClassDef)), "")
    else:
        receiver = _annotation(node.value, around)
    parent = parents[node]
    call = parent if isinstance(parent, ast.Call) and parent.func is node else None
    adapts = bool(functions and _INSPECTS.search(unparsed(functions[-1])))
    adapts = adapts or bool(call and functions and _is_examined(node.attr, functions[-1], parents))
    result = _result(call or node, parents, functions[0] if functions else None)
    shape = _shape(call) if call else None
    return Site(Location.of_line(path, node.lineno), receiver, is_on_self, shape, result, adapts)


def _is_examined(name: str, function: FunctionNode, parents: Parents) -> bool:
    """Whether the function also takes the method without calling it, as in `takes(self.charge, "currency")`."""
    reads = (each for each in all_nodes(function) if isinstance(each, ast.Attribute) and each.attr == name)
    return any(getattr(parents[each], "func", None) is not each for each in reads)


def _annotation(node: ast.expr, around: list[ast.AST], depth: int = 0) -> str:
    """The annotation of a name or `self.name`, or of the collection that it is taken from. Empty where it has none."""
    match node:
        case ast.Subscript(inner) | ast.Call(ast.Attribute(inner, "values")):
            return _annotation(inner, around, depth)
    name = dotted_name(node) or ""
    kind = ast.ClassDef if name.startswith("self.") else FunctionNode
    scope = next((each for each in around if isinstance(each, kind)), None)
    if scope is None or not name or depth > _DEEPEST_RECEIVER:
        return ""
    for each in all_nodes(scope):
        match each:
            case ast.arg(parameter, annotation) if annotation and parameter == name:
                return unparsed(annotation)
            case ast.AnnAssign(target, annotation) if name in (dotted_name(target), f"self.{dotted_name(target)}"):
                return unparsed(annotation)
            case ast.For(target, source) | ast.comprehension(target, source) if dotted_name(target) == name:
                return _annotation(source, around, depth + 1)
            case ast.FunctionDef("__init__") if name.startswith("self."):
                if isinstance(value := _first_assigned(each, name), ast.Name):
                    return _annotation(value, [each], depth + 1)
    return ""


def _first_assigned(function: ast.FunctionDef, target: str) -> ast.expr | None:
    assignments = (each for each in function.body if isinstance(each, ast.Assign))
    return next((each.value for each in assignments if dotted_name(each.targets[0]) == target), None)


def _shape(call: ast.Call) -> Arguments:
    plain = [each for each in call.args if not isinstance(each, ast.Starred)]
    keywords = tuple(each.arg for each in call.keywords if each.arg)
    has_star, has_double_star = len(plain) < len(call.args), len(keywords) < len(call.keywords)
    return Arguments(len(plain), keywords, has_star, has_double_star)


def _result(node: ast.expr, parents: Parents, function: FunctionNode | None) -> ResultUse:
    match parents[node]:
        case ast.Await():
            return "awaited"
        case ast.Assign([ast.Name(variable)]) | ast.AnnAssign(ast.Name(variable)) if function:
            reads = [each for each in all_nodes(function) if isinstance(each, ast.Name) and each.id == variable]
            is_handed_on = any(_may_await(each, parents) for each in reads if isinstance(each.ctx, ast.Load))
            return "handed-on" if is_handed_on else "used"
    return "handed-on" if _may_await(node, parents) else "used"


def _may_await(node: ast.AST, parents: Parents) -> bool:
    """Whether the value is awaited, or goes to a function that may run it: any but a builtin or a list's `append`."""
    parent = parents[node]
    if isinstance(parent, (ast.keyword, ast.Starred, ast.List, ast.ListComp, ast.GeneratorExp)):
        return _may_await(parent, parents)
    if isinstance(parent, ast.Call):
        name = parent.func.attr if isinstance(parent.func, ast.Attribute) else dotted_name(parent.func)
        return name not in BUILTIN_NAMES and name not in ("append", "join")
    return isinstance(parent, (ast.Await, ast.AsyncFor, ast.Lambda, ast.Yield, ast.withitem))
