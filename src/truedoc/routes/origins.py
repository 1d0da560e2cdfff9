"""Follows a name to every expression that it may stand for, through variables, imports, loops and factories.

The order of statements doesn't count, so an answer may hold too much but never too little.
"""

from __future__ import annotations

import ast
import posixpath
from collections import defaultdict
from typing import NamedTuple

from truedoc.python.modules import absolute_name, module_at, readable_module
from truedoc.queries.project import Project
from truedoc.routes.model import ANYTHING, FRAMEWORKS
from truedoc.syntax.python.trees import (
    FunctionNode,
    all_nodes,
    dotted_name,
    node_location,
    own_nodes,
    parents_in,
    syntax_tree,
)
from truedoc.text import Location, Source

_MOST_STEPS = 60
"""The most nodes that one search visits."""
_MOST_STEPS_IN_ALL = 600
"""The same, counting the searches for callees and owners that it starts, which may branch at every step."""
_DEEPEST_TEXT = 6
_LONGEST_TEXT = 300


class Module:
    """What each scope of a file binds. `self.name` is bound in the class."""

    def __init__(self, source: Source, tree: ast.Module) -> None:
        self.source = source
        self.nodes = all_nodes(tree)
        self.parents = parents_in(tree)
        self.imports: dict[str, str] = {}
        """The dotted name behind each imported one. A relative one keeps its dots."""
        self._values: defaultdict[tuple[ast.AST | None, str], list[ast.AST]] = defaultdict(list)
        for node in self.nodes:
            self._note(node)

    def _note(self, node: ast.AST) -> None:
        match node:
            case ast.Import(names):
                for each in names:
                    name = each.name if each.asname else each.name.partition(".")[0]
                    self.imports[each.asname or name] = name
            case ast.ImportFrom(module, names, level):
                start = "." * level + (f"{module}." if module else "")
                self.imports |= {each.asname or each.name: start + each.name for each in names}
            case ast.Assign(targets, value):
                for target in targets:
                    self._bind(dotted_name(target), node, value)
            case (
                ast.AnnAssign(target, _, ast.expr() as value) | ast.AugAssign(target, _, value) | ast.For(target, value)
            ):
                self._bind(dotted_name(target), node, value)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name) | ast.arg(name):
                self._bind(name, node, node)

    def _bind(self, name: str | None, place: ast.AST, value: ast.AST) -> None:
        if name:
            self._values[self._scopes(place, name)[0], name].append(value)

    def _scopes(self, node: ast.AST, name: str) -> list[ast.AST | None]:
        """Where a name that is written at this node may live, innermost first. None is the module."""
        kinds = ast.ClassDef if name.startswith("self.") else FunctionNode | ast.ClassDef
        found: list[ast.AST | None] = []
        while node in self.parents:
            node = self.parents[node]
            if isinstance(node, kinds):
                found.append(node)
        return [*found, None]

    def values_of(self, name: str, place: ast.AST | None) -> list[ast.AST]:
        """What a name is bound to, as seen from a node or else from outside the module."""
        scopes = self._scopes(place, name) if place else [None]
        return next((self._values[scope, name] for scope in scopes if (scope, name) in self._values), [])

    def defaults_of(self, cls: ast.ClassDef, name: str) -> list[ast.AST]:
        """What the body of a class binds to a name, unless a method may bind it anew."""
        return [] if (cls, f"self.{name}") in self._values else self._values.get((cls, name), [])

    def imported_name(self, node: ast.AST) -> str | None:
        """`flask.Blueprint` for `Blueprint`, where it is imported so."""
        first, dot, rest = (dotted_name(node) or "").partition(".")
        return self.imports[first] + dot + rest if first in self.imports else None


class ModuleNode(NamedTuple):
    """A node, in its module."""

    node: ast.AST
    module: Module

    def at(self, node: ast.AST) -> ModuleNode:
        return ModuleNode(node, self.module)

    @property
    def location(self) -> Location:
        assert isinstance(self.node, ast.expr | ast.stmt | ast.arg)
        return node_location(self.module.source, self.node)


class Origins:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._modules: dict[str, Module | None] = {}
        self._steps_left = 0

    def module(self, path: str) -> Module | None:
        if path not in self._modules:
            source, tree = self._project.source(path), syntax_tree(self._project, path)
            self._modules[path] = Module(source, tree) if source and tree else None
        return self._modules[path]

    def of(self, written: ModuleNode) -> list[ModuleNode]:
        """The expressions at which the search ends: literals, and the calls and names that lead no further."""
        self._steps_left = _MOST_STEPS_IN_ALL
        return self._follow(written, set())

    def _follow(self, written: ModuleNode, seen: set[ast.AST]) -> list[ModuleNode]:
        if written.node in seen:
            return []
        seen.add(written.node)
        self._steps_left -= 1
        steps = self._next(written, seen) if len(seen) < _MOST_STEPS and self._steps_left > 0 else []
        return [end for step in steps for end in self._follow(step, seen)] if steps else [written]

    def _next(self, written: ModuleNode, seen: set[ast.AST]) -> list[ModuleNode]:
        match written.node:
            case ast.IfExp(_, first, second):
                return [written.at(first), written.at(second)]
            case ast.Await(value) | ast.Starred(value):
                return [written.at(value)]
            case ast.Call(callee) if not _is_library(written):
                return [each for found in self._follow(written.at(callee), {*seen}) for each in _returned(found)]
        name = dotted_name(written.node)
        values = written.module.values_of(name, written.node) if name else []
        imported = written.module.imported_name(written.node)
        found = [*map(written.at, values)] or (self.named(imported, written.module) if imported else [])
        return found or self._class_defaults(written, seen)

    def _class_defaults(self, written: ModuleNode, seen: set[ast.AST]) -> list[ModuleNode]:
        """The default behind `settings.PREFIX`, where `settings` is a class or is made from one without arguments."""
        if not isinstance(written.node, ast.Attribute):
            return []
        owners = self._follow(written.at(written.node.value), {*seen})
        if len(owners) == 1 and isinstance(call := owners[0].node, ast.Call) and not (call.args or call.keywords):
            owners = self._follow(owners[0].at(call.func), {*seen})
        if len(owners) != 1 or not isinstance(cls := owners[0].node, ast.ClassDef):
            return []
        return [*map(owners[0].at, owners[0].module.defaults_of(cls, written.node.attr))]

    def named(self, dotted: str, importer: Module, depth: int = 0) -> list[ModuleNode]:
        """What the repository binds to a module's variable or function, such as `shop.api.router`."""
        holder, _, name = dotted.rpartition(".")
        module = self._imported(holder if holder.strip(".") else dotted.removesuffix(name), importer)
        if module is None or depth > _DEEPEST_TEXT:
            return []
        if name in module.imports and not module.values_of(name, None):
            return self.named(module.imports[name], module, depth + 1)
        return [ModuleNode(value, module) for value in module.values_of(name, None)]

    def _imported(self, name: str, importer: Module) -> Module | None:
        path = importer.source.path
        found = readable_module(self._project, absolute_name(module_at(self._project, path), name))
        if found and found.files:
            return self.module(found.files[0])
        # A script imports the files beside it.
        beside = posixpath.join(posixpath.dirname(path), name.removeprefix(".").replace(".", "/") + ".py")
        return self.module(beside) if self._project.kind(beside) == "file" else None

    def text(self, written: ModuleNode, depth: int = 0) -> str:
        """A string's value, with `ANYTHING` for each part that isn't known."""
        ends = self.of(written) if depth < _DEEPEST_TEXT else []
        match ends[0].node if len(ends) == 1 else None:
            case ast.Constant(str() as value):
                return value
            case ast.JoinedStr(parts):
                pieces = [each.value if isinstance(each, ast.FormattedValue) else each for each in parts]
            case ast.BinOp(left, ast.Add(), right):
                pieces = [left, right]
            case _:
                return ANYTHING
        joined = "".join(self.text(ends[0].at(each), depth + 1) for each in pieces)
        return joined if len(joined) <= _LONGEST_TEXT else ANYTHING


def library_name(call: ModuleNode) -> str | None:
    """The top-level package and the last name of an imported callee: `fastapi.APIRouter`."""
    name = call.module.imported_name(call.node.func) if isinstance(call.node, ast.Call) else None
    return f"{name.partition('.')[0]}.{name.rpartition('.')[2]}" if name else None


def _is_library(call: ModuleNode) -> bool:
    """A framework's own repository has its source, which mustn't be followed."""
    return (library_name(call) or "").partition(".")[0] in FRAMEWORKS


def _returned(callee: ModuleNode) -> list[ModuleNode]:
    nodes = own_nodes(callee.node) if isinstance(callee.node, FunctionNode) else ()
    return [callee.at(node.value) for node in nodes if isinstance(node, ast.Return) and node.value]
