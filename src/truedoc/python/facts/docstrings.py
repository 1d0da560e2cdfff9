"""Finds a module's docstrings and what each belongs to, without parsing it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.interpolation import Span
from truedoc.syntax.python.structure import Definition, LoneString, Structure, module_structure
from truedoc.text.regex import regex

DocstringKind = Literal["module", "class", "function", "attribute"]

# The end of `def f(): "Doc."`.
_STRING_AFTER_HEADER = regex(r':[ \t]*+([rRuU]?"++)[ \t]*+\Z')
# The start of `size = 1`, `self.size: int` or `type Pair[T] = ...`, but not of `else: pass`.
_ASSIGNMENT = regex(
    r"(?P<indent>[ \t]*+)(?!(?:else|try|finally|except|lambda)\b)(?P<alias>type[ \t]++)?"
    r"(?P<on_self>self\.)?(?P<name>[^\W\d]\w*+)[ \t]*+(?(alias)[=\[]|(?:=(?!=)|:[ \t]*+[^\s=]))"
)


class Docstring(NamedTuple):
    qualname: str
    """Empty for the module's own. What a function defines is named as Python does: `outer.<locals>.inner`."""
    kind: DocstringKind
    line: int
    """The line of the `def`, `class` or assignment; 1 for the module."""
    start: int
    end: int
    """Offsets in `Source.text` of the whole literal, with its prefix and quotes."""


class _Documented(NamedTuple):
    start: int
    """Of the `def`, `class` or assignment."""
    qualname: str
    kind: DocstringKind
    literal: Span


@stored_query
def docstrings(project: Project, path: str) -> tuple[Docstring, ...]:
    """A module's docstrings in order, those of attributes included. Raises `Unreadable`."""
    text = project.read(path).text
    found = []
    # Lines are counted on the way, as most modules never need a table of them.
    line, counted_up_to = 1, 0
    for each in sorted(_documented(module_structure(project, path))):
        line += text.count("\n", counted_up_to, each.start)
        counted_up_to = each.start
        found.append(Docstring(each.qualname, each.kind, line, *each.literal))
    return tuple(found)


def _documented(structure: Structure) -> Iterator[_Documented]:
    for string in structure.lone_strings:
        parent = string.parent
        if string.previous is None:
            yield _Documented(0, "", "module", string.literal)
        elif parent and string.previous == parent.header:
            yield _of_definition(parent, string.literal)
        elif attribute := _attribute_above(string, _ASSIGNMENT.match(structure.masked, *string.previous)):
            yield _Documented(string.previous[0], attribute, "attribute", string.literal)
    for definition in structure.definitions:
        is_one_line = definition.end == definition.header[1]
        if is_one_line and (inline := _STRING_AFTER_HEADER.search(structure.masked, *definition.header)):
            yield _of_definition(definition, inline.span(1))


def _of_definition(definition: Definition, literal: Span) -> _Documented:
    return _Documented(definition.header[0], _qualname(definition.parent, definition.name), definition.kind, literal)


def _attribute_above(string: LoneString, assignment: re.Match[str] | None) -> str | None:
    """The qualified name of a variable of a module or class, or of what `__init__` sets on `self`."""
    if assignment is None or len(assignment["indent"]) != string.indent:
        return None
    scope = string.parent
    in_function = scope is not None and scope.kind == "function"
    if not assignment["on_self"]:
        return None if in_function else _qualname(scope, assignment["name"])
    if scope and scope.name == "__init__" and scope.parent and scope.parent.kind == "class":
        return _qualname(scope.parent, assignment["name"])
    return None


def _qualname(scope: Definition | None, name: str) -> str:
    while scope:
        name = f"{scope.name}.{name}" if scope.kind == "class" else f"{scope.name}.<locals>.{name}"
        scope = scope.parent
    return name
