"""What a name evidently means where the page never binds it."""

from __future__ import annotations

import sys

from truedoc.analysis import python
from truedoc.analysis.examples.values import Typed
from truedoc.analysis.python import External, Instance, PyClass, PyFunction, PyModule, Symbol
from truedoc.analysis.spelling import words_of
from truedoc.model.document import Document
from truedoc.model.lookup import Found
from truedoc.model.project import Project, query
from truedoc.model.python import packages

# A package may have such a name, but so may any variable.
EVERYDAY_NAMES = frozenset(
    {"agent", "api", "app", "client", "config", "core", "data", "dataset", "db", "engine", "env", "logger", "main"}
    | {"model", "models", "parser", "pipeline", "request", "response", "server", "service", "session", "settings"}
    | {"src", "task", "test", "tests", "tokenizer", "tools", "trainer", "util", "utils"}
)


@query
def implied(project: Project, document: Document, name: str) -> Typed | None:
    if document.owner and (found := _in_docstring(project, document, name)):
        return found
    if python.is_own(project, name) and isinstance(module := python.find_module(project, name), Found):
        return None if name in EVERYDAY_NAMES else Typed(module.value)
    if name == "os":
        return Typed(External(name))
    symbol = None if name in sys.stdlib_module_names else exported(project, name)
    if symbol is None:
        return None
    is_distinctive = len(words_of(name)) > 1
    return Typed(symbol, "" if is_distinctive else f"the page doesn't import `{name}`")


def _in_docstring(project: Project, document: Document, name: str) -> Typed | None:
    owner = document.owner
    if owner is None:
        return None
    module = python.module_at(project, document.path)
    if name == "self":
        cls = python.global_symbol(project, module, owner.holder) if owner.holder else None
        doubt = "`self` may be the object that uses this class"
        return Typed(Instance(cls, is_exact=False), doubt) if isinstance(cls, PyClass) else None
    symbol = python.global_symbol(project, module, name)
    if isinstance(symbol, (PyClass, PyFunction)):
        is_distinctive = isinstance(symbol, PyClass) or len(words_of(name)) > 1 or name == owner.qualname
        is_namesake = owner.kind == "function" and owner.qualname.endswith(f".{name}")
        return None if is_namesake else Typed(symbol, "" if is_distinctive else f"`{name}` may be something else")
    is_module = isinstance(symbol, PyModule) and "." not in symbol.name and name not in EVERYDAY_NAMES
    return Typed(symbol) if is_module else None


@query
def exported(project: Project, name: str) -> Symbol | None:
    """The one class or function of this name that the project's packages offer at their top level."""
    found = set()
    for module in _exporters(project).get(name, ()):
        answer = python.member(project, module, name)
        if isinstance(answer, Found):
            found.add(answer.value)
    symbol = found.pop() if len(found) == 1 else None
    return symbol if isinstance(symbol, (PyClass, PyFunction)) and not python.is_installed(symbol.module) else None


@query
def _exporters(project: Project) -> dict[str, list[PyModule]]:
    exporters: dict[str, list[PyModule]] = {}
    for package in sorted({each.name for each in packages(project)} - EVERYDAY_NAMES):
        if isinstance(found := python.find_module(project, package), Found):
            for name in python.exported_names(project, found.value) or python.module_names(project, found.value):
                exporters.setdefault(name, []).append(found.value)
    return exporters
