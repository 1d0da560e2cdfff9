"""The structured configs that code gives to Hydra's `ConfigStore`, as nodes."""

from __future__ import annotations

import ast
import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.python.class_fields import fields
from truedoc.python.classes import ancestors, flavour, readable_ancestors
from truedoc.python.field_declarations import Field
from truedoc.python.modules import module_at
from truedoc.python.names import global_symbol
from truedoc.python.symbols import PyClass, PyModule, PyVariable, library_name
from truedoc.queries.project import Project, query
from truedoc.settings.hydra.nodes import MANDATORY, Members, Node, list_of, scalar, unknown
from truedoc.settings.hydra.store_calls import store_calls
from truedoc.syntax.python.trees import dotted_name, node_location, parse_expression, syntax_tree
from truedoc.text import Location
from truedoc.text.path_kinds import is_in_tests
from truedoc.text.regex import regex
from truedoc.vocabulary.by_file_kind import python_files_with

_OPTIONAL = regex(r"(?:\w+\.)?Optional\[(.*)\]|(.*?) *\| *None|None *\| *(.*)")
_CAPITALISED = regex(r"(?<![\w.])(?:\w+\.)*[A-Z]\w*")
_MOST_NODES = 20_000
_DEEPEST = 20


class Stored(NamedTuple):
    node: Node
    package: str | None


class Store(NamedTuple):
    configs: dict[str, Stored]
    """By their paths, as `db/mysql`."""
    open_to: str | None
    """Why it may have other configs too."""


@query
def store_of(project: Project, app: str) -> Store:
    """What is in the store when the program in this file starts. Its own calls outrank those of other modules."""
    configs: dict[str, Stored] = {}
    open_to = None
    for word in ("hydra_zen", "SearchPathPlugin"):
        if users := [each for each in python_files_with(project, word) if _may_be_loaded(project, app, each)]:
            open_to = f"`{users[0]}` may supply further configs"
    others = [each for each in python_files_with(project, "ConfigStore") if _may_be_loaded(project, app, each)]
    for path in (*(each for each in others if each != app), app):
        for location, config, stored in _registrations(project, path):
            if config is None:
                open_to = f"`{path}` stores configs under computed names"
            elif config in configs and (path != app or configs[config].node.location.path == app):
                configs[config] = Stored(unknown(location, f"`{config}` is stored more than once"), None)
            else:
                configs[config] = stored
    return Store(configs, open_to)


def _may_be_loaded(project: Project, app: str, path: str) -> bool:
    """Whether the program may import a file: it lies beside it, in a package that it names, or among the plugins."""
    if path == app:
        return True
    source, own = project.source(path), project.source(app)
    if source is None or own is None or (is_in_tests(path) and not is_in_tests(app)):
        return False
    module = module_at(project, path).name
    if "hydra.main" in source.text:
        return bool(re.search(rf"(?m)^[ \t]*(?:from|import) .*\b{re.escape(module.rpartition('.')[2])}\b", own.text))
    top = module.partition(".")[0]
    is_named = top == module_at(project, app).name.partition(".")[0] or re.search(rf"\b{re.escape(top)}\b", own.text)
    is_beside = f"/{path}".startswith(posixpath.join("/", posixpath.dirname(app), ""))
    return bool(is_named) or is_beside or path.startswith("hydra_plugins/")


def _registrations(project: Project, path: str) -> Iterator[tuple[Location, str | None, Stored]]:
    """Each call of `store` in a file, with the config's path, or None where that is computed."""
    source = project.source(path)
    tree = syntax_tree(project, path) if source and ".store" in source.text else None
    if source is None or tree is None:
        return
    for call, given in store_calls(tree):
        location, reader = node_location(source, call), _Reader(project)
        read = {name: reader.node(module_at(project, path), each, location) for name, each in given.items()}
        texts = {name: node.value if node.kind == "value" else None for name, node in read.items()}
        is_computed = any(read[name].kind not in ("value", "null") for name in read if name not in ("node", "provider"))
        if is_computed or "name" not in read or "node" not in read:
            if not str(texts.get("group")).startswith("hydra/"):
                yield location, None, Stored(unknown(location, "it is computed"), None)
            continue
        config = posixpath.join(str(texts.get("group") or ""), str(texts["name"]).removesuffix(".yaml"))
        package = texts.get("package")
        yield location, config, Stored(read["node"]._replace(location=location), str(package) if package else None)


def merge_target(project: Project, path: str, expression: ast.expr, location: Location) -> Node:
    """The node of a dataclass outside Hydra's struct mode, where its dicts take any key."""
    reader = _Reader(project, dicts_open_to="it is a dict")
    return reader.node(module_at(project, path), expression, location)


class _Reader:
    """Turns expressions into nodes, within one budget."""

    def __init__(self, project: Project, dicts_open_to: str | None = None) -> None:
        self._project = project
        self._dicts_open_to = dicts_open_to
        self._budget = _MOST_NODES

    def node(self, module: PyModule, expression: ast.expr | None, location: Location, depth: int = 0) -> Node:
        self._budget -= 1
        if self._budget < 0 or depth > _DEEPEST:
            return unknown(location, "its structured config is too large, or holds itself")
        match expression:
            case ast.Constant(str() | int() | float() | None as value):
                return scalar(value, location)
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return scalar(-number, location)
            case ast.List(items) | ast.Tuple(items) if not any(isinstance(each, ast.Starred) for each in items):
                return list_of([self.node(module, each, location, depth + 1) for each in items], location)
            case ast.Dict(keys, values) if all(isinstance(key, ast.Constant) for key in keys):
                names = [str(key.value) for key in keys if isinstance(key, ast.Constant)]
                nodes = [self.node(module, each, location, depth + 1) for each in values]
                return Node("mapping", location, dict(zip(names, nodes, strict=True)), open_to=self._dicts_open_to)
            case ast.Lambda(body=body):
                return self.node(module, body, location, depth + 1)
            case ast.Call(callee, [], keywords) if all(each.arg for each in keywords):
                return self._instance(module, callee, keywords, location, depth)
            case ast.Name() | ast.Attribute() if name := dotted_name(expression):
                return self._named(module, name, location, depth)
        return unknown(location, "its value is computed")

    def _instance(
        self, module: PyModule, callee: ast.expr, keywords: list[ast.keyword], location: Location, depth: int
    ) -> Node:
        name = dotted_name(callee) or ""
        if name not in ("dict", "list") and not isinstance(global_symbol(self._project, module, name), PyClass):
            return unknown(location, "its value is computed")
        made = self._named(module, name, location, depth)
        given = {each.arg or "": self.node(module, each.value, location, depth + 1) for each in keywords}
        return made._replace(children=made.children | given) if made.kind == "mapping" else made

    def _named(self, module: PyModule, name: str, location: Location, depth: int) -> Node:
        if name == "dict":
            return Node("mapping", location, open_to=self._dicts_open_to)
        if name == "list":
            return Node("list", location)
        symbol = global_symbol(self._project, module, name)
        if library_name(symbol) == "omegaconf.MISSING":
            return scalar(MANDATORY, location)
        if isinstance(symbol, PyVariable) and len(symbol.assignments) == 1 and symbol.owner is None:
            return self.node(symbol.module, parse_expression(symbol.facts.value or "..."), location, depth + 1)
        if not isinstance(symbol, PyClass) or flavour(self._project, symbol) not in ("dataclass", "attrs"):
            return unknown(location, f"`{name}` is no dataclass that can be read")
        children = {each.name: self._field(symbol, each, depth + 1) for each in fields(self._project, symbol)}
        is_whole = all(isinstance(each, PyClass) or each is object for each in ancestors(self._project, symbol))
        open_to = None if is_whole else f"a base of `{symbol.qualname}` may add keys"
        if any("__post_init__" in each.facts.members for each in readable_ancestors(self._project, symbol)):
            reason = f"`{symbol.qualname}.__post_init__` may change it"
            children = {
                key: each if each.kind == "mapping" else unknown(each.location, reason)
                for key, each in children.items()
            }
        return Node("mapping", location, children, open_to=open_to)

    def _field(self, cls: PyClass, field: Field, depth: int) -> Node:
        module, location = field.module or cls.module, field.location
        annotation = (field.annotation or "").strip("\"'")
        if optional := _OPTIONAL.fullmatch(annotation):
            annotation = next(filter(None, optional.groups()), "").strip("\"'")
        classes = [name for name in _CAPITALISED.findall(annotation) if self._is_structured(module, name)]
        if classes and classes != [annotation]:
            return unknown(location, "it holds dataclasses, which give their keys to each item")
        default = field.default or field.options.get("default_factory") or field.options.get("factory")
        node = self.node(module, parse_expression(default), location, depth) if default else scalar(MANDATORY, location)
        if classes and node.kind in ("mandatory", "null"):
            fields_node = self.node(module, parse_expression(annotation), location, depth)
            if fields_node.kind != "mapping":
                return fields_node
            return node._replace(children=fields_node.children, open_to=fields_node.open_to)
        return node._replace(declared_type=self._declared_type(module, annotation))

    def _declared_type(self, module: PyModule, annotation: str) -> str | Members | None:
        if annotation in ("int", "float", "bool"):
            return annotation
        symbol = global_symbol(self._project, module, annotation) if _CAPITALISED.fullmatch(annotation) else None
        if not isinstance(symbol, PyClass) or flavour(self._project, symbol) != "enum":
            return None
        names = tuple(name for name in symbol.facts.members if not name.startswith("_"))
        return Members(symbol.qualname, names) if names else None

    def _is_structured(self, module: PyModule, name: str) -> bool:
        """Whether a name in an annotation may be a dataclass, rather than an enum or a part of `typing`."""
        symbol = global_symbol(self._project, module, name)
        if isinstance(symbol, PyClass):
            return flavour(self._project, symbol) != "enum"
        return library_name(symbol).partition(".")[0] not in ("typing", "pathlib", "collections")
