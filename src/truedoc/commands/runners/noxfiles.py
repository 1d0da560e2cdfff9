"""The sessions of a noxfile, read without running it."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from truedoc.commands.parametrized import Constants, cases_of
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.trees import all_nodes, called_name, dotted_name, string_value, syntax_tree
from truedoc.text import Location
from truedoc.text.regex import regex

_SESSION_LIBRARY = regex(r"nox(?:_poetry|_uv)?(?:\.|$)")
_MOST_CALLS = 2000


class Session(NamedTuple):
    location: Location
    pythons: tuple[str, ...] | None
    """What may follow its name after a `-`. None where that is computed."""
    calls: tuple[str, ...] | None
    """What may follow in brackets: `django='5.0'`. None where that is computed."""
    tags: tuple[str, ...] | None


class Noxfile(NamedTuple):
    sessions: dict[str, Session]
    open_to: str | None
    """Why it may have other sessions too."""


@stored_query
def noxfile(project: Project, path: str) -> Noxfile:
    tree = syntax_tree(project, path)
    if tree is None:
        return Noxfile({}, "it can't be parsed")
    nodes, constants = all_nodes(tree), Constants(tree)
    spellings = set(_spellings_of_decorator(nodes))
    unread = {node for node in nodes if isinstance(node, (ast.Name, ast.Attribute)) and dotted_name(node) in spellings}
    # Inside a session, `session` is its parameter.
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        if hidden := spellings.intersection(each.arg for each in function.args.args):
            unread -= {node for each in function.body for node in all_nodes(each) if dotted_name(node) in hidden}
    sessions = {}
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        for decorator in function.decorator_list:
            call = decorator if isinstance(decorator, ast.Call) else ast.Call(decorator, [], [])
            keywords = {each.arg: each.value for each in call.keywords}
            name = string_value(constants.resolved(keywords["name"])) if "name" in keywords else function.name
            if call.func in unread and name and None not in keywords:
                unread.remove(call.func)
                others = [each for each in function.decorator_list if each is not decorator]
                sessions[name] = _session(Location.of_line(path, function.lineno), keywords, others, constants)
    if unread:
        return Noxfile(sessions, "some of its sessions are computed")
    if module := next(_imports_of_sessions(project, posixpath.dirname(path), nodes), None):
        return Noxfile(sessions, f"`{module}` may add sessions")
    return Noxfile(sessions, None if sessions else "no session of it can be read")


def _spellings_of_decorator(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            libraries = (each for each in node.names if _SESSION_LIBRARY.match(each.name))
            yield from (f"{each.asname or each.name.partition('.')[0]}.session" for each in libraries)
        elif isinstance(node, ast.ImportFrom) and _SESSION_LIBRARY.match(node.module or ""):
            yield from (each.asname or each.name for each in node.names if each.name == "session")


def _imports_of_sessions(project: Project, folder: str, nodes: list[ast.AST]) -> Iterator[str]:
    """The imported modules that may register sessions: by their names, or by their text if they are in sight."""
    for node in nodes:
        if isinstance(node, ast.Import):
            modules = [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules = [node.module or "", *(f"{node.module}.{each.name}" for each in node.names)]
        elif isinstance(node, ast.Call) and dotted_name(node.func) in ("exec", "importlib.import_module"):
            modules = [f"{dotted_name(node.func)}.*"]
        else:
            continue
        for module in (each for each in modules if not _SESSION_LIBRARY.match(each)):
            stem = posixpath.join(folder, *module.split("."))
            source = project.source(f"{stem}.py") or project.source(f"{stem}/__init__.py")
            is_telling = module.endswith("*") or "nox" in module.lower() or "session" in module
            if ("nox" in source.text and "session" in source.text) if source else is_telling:
                yield module.removesuffix(".*")


def _session(
    location: Location, keywords: dict[str | None, ast.expr], decorators: list[ast.expr], constants: Constants
) -> Session:
    pythons = _strings(keywords.get("python") or keywords.get("py"), constants)
    tags = _strings(keywords.get("tags"), constants)
    stacked = []
    for decorator in reversed(decorators):
        name = called_name(decorator)
        cases = cases_of(decorator, constants) if name.endswith("parametrize") else None
        # A parameter called `python` picks the interpreter, and each case may bring tags.
        if cases is None or any("python" in case.values for case in cases):
            return Session(location, None, None, None)
        tags = None
        stacked.append([case.id or ", ".join(f"{k}={v!r}" for k, v in case.values.items()) for case in cases])
    calls = tuple(", ".join(each) for each in islice(product(*stacked), _MOST_CALLS)) if stacked else ()
    return Session(location, pythons, calls if len(calls) < _MOST_CALLS else None, tags)


def _strings(node: ast.expr | None, constants: Constants) -> tuple[str, ...] | None:
    if node is None:
        return ()
    items = [constants.resolved(each) for each in constants.items(node) or [node]]
    if not all(isinstance(each, ast.Constant) for each in items):
        return None
    return tuple(filter(None, map(string_value, items)))
