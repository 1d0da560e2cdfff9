"""The calls that run when a module is imported, and may put names into it from outside."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from truedoc.python.definition_text import definition_text
from truedoc.python.facts.modules import top_level
from truedoc.python.modules import readable_module
from truedoc.python.symbols import External, PyClass, PyFunction, PyModule, Symbol
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.syntax.python.trees import FunctionNode, dotted_name, string_value, syntax_tree
from truedoc.text.regex import regex

Resolver = Callable[[Project, PyModule, str], Symbol]
"""Gives what a dotted name means at the top level of a module."""

# `"torch" in sys.modules` only asks whether a module is loaded.
_REACHES_A_MODULE = regex(r"\bf_(?:globals|locals)\b|(?<! in )\bsys\.modules\b|\bsys\.modules\.|\bgetmodule\(")
_SETS_A_NAME = regex(r"\bsetattr\(|\.(?:update|setdefault)\(|\] = |\.__(?:getattr|class)__ = ")


class _Call(NamedTuple):
    callee: str
    words: frozenset[str]
    """The names that it is handed as strings or keywords, at once or in a table of the module."""
    arguments: frozenset[str]
    """The dotted names that it is handed."""
    is_decorator: bool


def why_installed(project: Project, module: PyModule, name: str, resolve: Resolver) -> str | None:
    """Why the module probably has a name that it doesn't bind: it hands the name to a call that can add it."""
    for source in filter(None, map(project.source, module.files)):
        is_quoted = f'"{name}"' in source.text or f"'{name}'" in source.text
        if not is_quoted and f"{name}=" not in source.text:
            continue
        for call in _calls(project, source.path):
            if name not in call.words:
                continue
            callee = resolve(project, module, call.callee)
            # A library's keywords are its own, and its decorators mostly name commands and routes.
            is_unread = is_quoted and not call.is_decorator and _is_of_a_library(callee)
            if "__name__" in call.arguments or is_unread or _writes_to_a_module(project, callee):
                return f"`{module.name}` hands `{name}` to `{call.callee}`, which may add it"
    return None


def why_written_to(project: Project, module: PyModule, resolve: Resolver) -> str | None:
    """Why the module may have any name: it calls a helper that sets names in it, or its package does."""
    # A helper that is handed names adds those and no others.
    callees = dict.fromkeys(call.callee for path in module.files for call in _calls(project, path) if not call.words)
    writer = next((each for each in callees if _writes_to_a_module(project, resolve(project, module, each))), None)
    if writer:
        return f"`{module.name}` calls `{writer}`, which may add names to it"
    outer, _, last = module.name.rpartition(".")
    package = readable_module(project, outer) if outer else None
    if package is None:
        return None
    handed = (call.callee for path in package.files for call in _calls(project, path) if last in call.arguments)
    writer = next((each for each in handed if sets_any_name(project, resolve(project, package, each))), None)
    return writer and f"`{outer}` hands it to `{writer}`, which may add names to it"


def sets_any_name(project: Project, callee: Symbol) -> bool:
    """Whether a function sets attributes by computed names on its first argument."""
    if not isinstance(callee, PyFunction) or not callee.facts.parameters:
        return False
    first = re.escape(callee.facts.parameters[0].name)
    setter = rf"""setattr\({first}, (?!["'])|(?:\b{first}\.__dict__|vars\({first}\))(?:\.update\(|\[\w+\] = )"""
    return bool(re.search(setter, definition_text(project, callee.location)))


def _is_of_a_library(callee: Symbol) -> bool:
    return isinstance(callee, External) and callee.name.partition(".")[0] not in STANDARD_MODULES


def _writes_to_a_module(project: Project, callee: Symbol) -> bool:
    if not isinstance(callee, (PyFunction, PyClass)):
        return False
    text = definition_text(project, callee.location)
    return bool(_REACHES_A_MODULE.search(text) and _SETS_A_NAME.search(text))


@stored_query
def _calls(project: Project, path: str) -> tuple[_Call, ...]:
    """The calls that a module makes for their effect, and those of its definitions' decorators."""
    tree = syntax_tree(project, path)
    tables: dict[str, frozenset[str]] = {}
    calls = []
    for statement in top_level(tree.body) if tree else ():
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                tables[name] = frozenset(_words(value))
        for call in _made_for_effect(statement):
            arguments = {dotted_name(each) or "" for each in (*call.args, *(one.value for one in call.keywords))}
            words = frozenset(_words(call)).union(*(tables.get(each, ()) for each in arguments))
            if callee := dotted_name(call.func):
                calls.append(_Call(callee, words, frozenset(arguments), not isinstance(statement, ast.Expr)))
    return tuple(calls)


def _made_for_effect(statement: ast.stmt) -> list[ast.Call]:
    if isinstance(statement, (FunctionNode, ast.ClassDef)):
        return [each for each in statement.decorator_list if isinstance(each, ast.Call) and each.args]
    return [statement.value] if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call) else []


def _words(expression: ast.expr) -> Iterator[str]:
    for node in ast.walk(expression):
        if isinstance(node, ast.keyword):
            yield node.arg or ""
        elif isinstance(node, ast.Constant) and (text := string_value(node)) and text.isidentifier():
            yield text
