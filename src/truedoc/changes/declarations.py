"""What the declaration of an input says of whether it is meant for users."""

from __future__ import annotations

import ast
import re

from truedoc.changes.inputs import Input
from truedoc.context.lexicon.audiences import NOT_OFFERED
from truedoc.python.definition_text import definition_text
from truedoc.queries.project import Project, query
from truedoc.syntax.python.trees import all_nodes, syntax_tree
from truedoc.text import Location
from truedoc.text.deprecation import code_hints
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of
from truedoc.vocabulary.lookups import matches_in_core

_ASSIGNED = regex(r"\s*(\w+)\b")
_MOST_LINES = 25


def is_withheld(project: Project, declared: Input) -> bool:
    """Whether it is private, hidden or deprecated, so that the docs have reason to leave it out."""
    if declared.is_deprecated or declared.name.lstrip("-").startswith("_"):
        return True
    if declared.kind == "environment variable" and "internal" in words_of(declared.name)[:2]:
        return True
    return is_marked_withheld(declaration_text(project, declared.location))


def is_set_by_the_project(project: Project, variable: Input) -> bool:
    """Whether the code gives a variable a value itself, and so uses it to talk to its own processes."""
    name = variable.name
    # `environ["SHOP_ID"] = ` and `{"SHOP_ID": `, also through a constant that holds the name.
    setters = [(name, rf"{re.escape(name)}[\"'](?:\] ?= |: )")]
    line = project.read(variable.location.path).line_text(variable.location.line)
    if line.rstrip().endswith((f'"{name}"', f"'{name}'")) and (assigned := _ASSIGNED.match(line)):
        constant = assigned[1]
        setters.append((constant, rf"{constant}(?:\] ?= |(?<=\.{constant}): )"))
    return any(place.path.endswith(".py") for each in setters for place, _ in matches_in_core(project, *each))


def is_marked_withheld(code: str) -> bool:
    """Whether the code of a declaration calls it deprecated, hidden or internal."""
    return code_hints(code) or any(NOT_OFFERED.search(line) for line in code.split("\n"))


@query
def declaration_text(project: Project, place: Location) -> str:
    """The whole call or entry that declares something at this place, with the comments on it and just above it."""
    source = project.source(place.path)
    if source is None:
        return ""
    first, last = place.line, place.line + definition_text(project, place).count("\n")
    if place.path.endswith(".py"):
        tree = syntax_tree(project, place.path)
        calls = (each for each in (all_nodes(tree) if tree else ()) if isinstance(each, ast.Call))
        spans = ((call.lineno, call.end_lineno or 0) for call in calls)
        around = [(start, end) for start, end in spans if start <= first <= end]
        is_a_block = source.line_text(first).lstrip().startswith(("def ", "async def ", "class "))
        first, last = max(around, default=(first, first if is_a_block else last))
    while first > 1 and source.line_text(first - 1).lstrip().startswith("#"):
        first -= 1
    return "\n".join(map(source.line_text, range(first, min(last, first + _MOST_LINES) + 1)))
