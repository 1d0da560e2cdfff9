"""What a page has its reader add to the project. A guide goes on to use such names, which today's code lacks."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.examples.inventory import bound_names
from truedoc.queries.project import Project, query
from truedoc.snippets.python.find import python_nodes, python_snippets
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.syntax.python.trees import FunctionNode, string_value

_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def speaks_of_module(document: Document, module: str) -> bool:
    """Whether the page speaks of a file or folder of this name, as a guide for contributors does."""
    name = re.escape(module)
    named = rf"\b{name}(?:\.py\b|/__init__\.py|/[`\s])|mkdir .{{0,80}}\b{name}\b"
    in_title_of_block = rf"""(?:\n[ \t]*+# |title=["'])[\w/]{{1,200}}/{name}/[\w/]{{1,200}}\.py\b"""
    return bool(re.search(f"{named}|{in_title_of_block}", document.text.text))


def why_added(project: Project, document: Document, user: PythonSnippet, name: str, cls: str | None) -> str | None:
    """Why the reader may have added `name`: a block other than `user` defines it, in a module or in the class `cls`.

    A block that takes the name from somewhere, as `total = shop.total()` does, doesn't count.
    """
    for other in _other_snippets(project, document, user):
        given = _given_to_class(other, cls) if cls else _given_to_module(other)
        if name in given and not any(_takes(each, name) for each in other.nodes):
            return _reason(name)
    return None


def why_keyword_is_added(
    project: Project, document: Document, user: PythonSnippet, callee: str, keyword: str
) -> str | None:
    """What shows that another block than `user` rewrites the function or class called `callee` to take a keyword."""
    namesakes = _definitions(project, document).get(callee, ())
    is_added = any(snippet is not user and keyword in _inputs(each) for snippet, each in namesakes)
    return _reason(keyword) if is_added else None


@query
def _definitions(project: Project, document: Document) -> dict[str, list[tuple[PythonSnippet, _Definition]]]:
    """The page's functions and classes by name, each after its block."""
    by_name: dict[str, list[tuple[PythonSnippet, _Definition]]] = {}
    for snippet in python_snippets(project, document):
        for node in snippet.nodes:
            if isinstance(node, _Definition):
                by_name.setdefault(node.name, []).append((snippet, node))
    return by_name


def why_declared(project: Project, document: Document, word: str) -> str | None:
    """What shows that the page's Python declares this subcommand or option."""
    declared = _declared(project, document)
    # A function, parameter or field becomes a command or option with dashes for its underscores.
    return _reason(word) if word in declared or word.lstrip("-").replace("-", "_") in declared else None


def _reason(name: str) -> str:
    return f"the page's own code defines `{name}`, so it may have the reader add it"


def _other_snippets(project: Project, document: Document, user: PythonSnippet) -> list[PythonSnippet]:
    return [each for each in python_snippets(project, document) if each is not user]


def _takes(node: ast.AST, name: str) -> bool:
    """Whether it is an attribute of this name, on anything but a method's own object."""
    if not isinstance(node, ast.Attribute) or node.attr != name:
        return False
    return not (isinstance(node.value, ast.Name) and node.value.id in RECEIVERS)


def _given_to_module(snippet: PythonSnippet) -> Iterator[str]:
    """The names that the block defines, renames or exports, but for lower-case variables, which any example has."""
    for statement in snippet.statements:
        if isinstance(statement, _Definition):
            yield statement.name
        elif isinstance(statement, ast.ImportFrom):
            yield from (each.asname or each.name for each in statement.names if each.asname or statement.level)
        elif isinstance(statement, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
            names = list(bound_names([statement]))
            yield from (name for name in names if not name.islower())
            if "__all__" in names:
                yield from (str(each.value) for each in ast.walk(statement) if isinstance(each, ast.Constant))


def _given_to_class(snippet: PythonSnippet, cls: str) -> Iterator[str]:
    """The members of a class of this name, and any method that is shown without its class."""
    for statement in snippet.statements:
        if isinstance(statement, ast.ClassDef) and statement.name == cls:
            yield from bound_names(statement.body)
        elif isinstance(statement, FunctionNode) and not {"self", "cls"}.isdisjoint(_inputs(statement)):
            yield statement.name


def _inputs(definition: _Definition) -> list[str]:
    """A function's parameters, or a class's fields and the parameters of its `__init__`."""
    if not isinstance(definition, ast.ClassDef):
        return [each.arg for each in ast.walk(definition.args) if isinstance(each, ast.arg)]
    fields = bound_names(each for each in definition.body if isinstance(each, ast.AnnAssign))
    constructors = (each for each in definition.body if isinstance(each, FunctionNode) and each.name == "__init__")
    return [*fields, *(name for each in constructors for name in _inputs(each))]


@query
def _declared(project: Project, document: Document) -> frozenset[str]:
    """The words that may declare a command or an option: strings in calls, and the names in decorated definitions."""
    words: set[str] = set()
    for node in python_nodes(project, document):
        if isinstance(node, ast.Call):
            words.update(filter(None, map(string_value, node.args)))
        elif isinstance(node, _Definition) and node.decorator_list:
            words.update((node.name, *_inputs(node)))
    return frozenset(words)
