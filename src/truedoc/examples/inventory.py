"""What a page's Python binds and sets anywhere, whatever the order."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.syntax.python.trees import last_name
from truedoc.text.regex import regex

_WORD = regex(r"[^\W\d]\w*")
_PROBES = frozenset({"hasattr", "getattr", "setattr"})


@dataclass(eq=False, slots=True)
class Inventory:
    """The names of all the page's blocks together, gathered before any is followed."""

    globals: set[str] = field(default_factory=set)
    """What the top level of any block binds, and every word of a block that doesn't parse."""
    bindings: Counter[str] = field(default_factory=Counter)
    """How often each variable or parameter is bound, in any scope."""
    reads: Counter[str] = field(default_factory=Counter)
    definitions: set[str] = field(default_factory=set)
    """The names of its classes, functions and methods."""
    packages: set[str] = field(default_factory=set)
    """The top-level packages that it imports names from."""
    own_attributes: Counter[str] = field(default_factory=Counter)
    """What it assigns to `self` or `cls`."""
    patched: set[str] = field(default_factory=set)
    """The attributes that it sets on anything else, or probes for."""
    shared: set[str] = field(default_factory=set)
    """Names declared `global` or `nonlocal`, which any call may rebind."""


def take_inventory(snippets: Iterable[PythonSnippet]) -> Inventory:
    found = Inventory()
    for snippet in snippets:
        if snippet.tree is None or snippet.flaws or snippet.doubt:
            found.globals.update(_WORD.findall(snippet.piece.code.text))
        found.globals.update(bound_names(snippet.statements))
        for node in snippet.nodes:
            _note(found, node)
    found.globals |= found.shared
    return found


def _note(found: Inventory, node: ast.AST) -> None:
    if isinstance(node, ast.Name):
        (found.reads if isinstance(node.ctx, ast.Load) else found.bindings)[node.id] += 1
    elif isinstance(node, (ast.Load, ast.Constant)):
        return
    elif isinstance(node, ast.Attribute):
        if not isinstance(node.ctx, ast.Store):
            return
        if isinstance(node.value, ast.Name) and node.value.id in RECEIVERS:
            found.own_attributes[node.attr] += 1
        else:
            found.patched.add(node.attr)
    elif isinstance(node, ast.Call):
        name = node.args[1] if last_name(node.func) in _PROBES and len(node.args) > 1 else None
        if isinstance(name, ast.Constant) and isinstance(name.value, str):
            found.patched.add(name.value)
    elif isinstance(node, ast.arg):
        found.bindings[node.arg] += 1
    elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        found.definitions.add(node.name)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        found.packages.add(node.module.partition(".")[0])
    elif isinstance(node, (ast.Global, ast.Nonlocal)):
        found.shared.update(node.names)


def first_name(node: ast.expr) -> str:
    """The name that a chain of attributes and calls starts with: `a` for `a.b().c`. Empty where there is none."""
    while isinstance(node, (ast.Attribute, ast.Call)):
        node = node.value if isinstance(node, ast.Attribute) else node.func
    return node.id if isinstance(node, ast.Name) else ""


def bound_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The names that these statements bind in their own scope, once for each binding."""
    pending = list(nodes)
    while pending:
        node = pending.pop()
        if isinstance(node, (ast.Constant, ast.Lambda, ast.Load)):
            continue
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load):
                yield node.id
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.comprehension):
            pending += [node.iter, *node.ifs]
        else:
            if isinstance(node, (ast.ExceptHandler, ast.MatchAs, ast.MatchStar)) and node.name:
                yield node.name
            elif isinstance(node, ast.MatchMapping) and node.rest:
                yield node.rest
            pending.extend(ast.iter_child_nodes(node))
