"""The statements and definitions of a module, found from its indentation alone.

Questions about every module of a package rest on this scan, as it takes a fraction of the time of `ast.parse`.
"""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from truedoc.queries.project import Project, query
from truedoc.syntax.python.interpolation import Span
from truedoc.syntax.python.recent import Recent
from truedoc.syntax.python.scanner import logical_lines, mask
from truedoc.text.regex import regex

_DEFINITION_OR_STRING = regex(
    r"""(?P<indent>[ \t]*+)
    (?:(?P<keyword>class|def|async[ \t]++def)[ \t]++(?P<name>\w++)
    |(?P<string>[rRuU]?"++)[ \t]*+\Z)""",
    re.VERBOSE,
)
_DECORATOR = regex(r"[ \t]*+@")
_LATER_CLAUSE = regex(r"(?:else|elif|except|finally)\b")


class Definition(NamedTuple):
    """A `def` or `class` statement. Its offsets are those of whole lines."""

    name: str
    kind: Literal["class", "function"]
    parent: Definition | None
    """The class or function that holds it, whatever `if` or `try` lies between."""
    header: Span
    """The logical line with its keyword."""
    start: int
    """Of its first decorator, or else of its header."""
    end: int


class LoneString(NamedTuple):
    """A string that is a statement on a line of its own, and so may be a docstring."""

    literal: Span
    """With its prefix and quotes."""
    indent: int
    previous: Span | None
    """The logical line before it."""
    parent: Definition | None


class Structure(NamedTuple):
    masked: str
    """The text, as `mask` gives it."""
    top_level: list[Span]
    """Each unindented statement, with its decorators and clauses, up to where the next one starts."""
    definitions: list[Definition]
    """At any depth, in order."""
    lone_strings: list[LoneString]

    def top_level_definitions(self) -> list[Definition]:
        """The definitions that aren't indented, not even under an `if`."""
        return [each for each in self.definitions if self.masked[each.start] not in " \t"]


def module_structure(project: Project, path: str) -> Structure:
    """The structure of a module's text, as `Project.source` gives it. Empty where there is none."""
    source = project.source(path)
    return _structure_without_mask(project, path)._replace(masked=_masked(source)) if source else scan("")


# The masked text is half of a structure's size and a quarter of its cost, so only the latest are kept.
_masked = Recent(lambda source: mask(source.text), most_characters=500_000)


@query
def _structure_without_mask(project: Project, path: str) -> Structure:
    source = project.source(path)
    return _scan_masked(_masked(source) if source else "")._replace(masked="")


def scan(text: str) -> Structure:
    return _scan_masked(mask(text))


def _scan_masked(masked: str) -> Structure:
    lines = logical_lines(masked)
    definitions: list[Definition] = []
    lone_strings: list[LoneString] = []
    parent: Definition | None = None
    for index, (start, end) in enumerate(lines):
        found = _DEFINITION_OR_STRING.match(masked, start, end)
        if found is None:
            continue
        while parent and parent.end < start:
            parent = parent.parent
        indent = len(found["indent"])
        if found["string"]:
            previous = lines[index - 1] if index else None
            lone_strings.append(LoneString(found.span("string"), indent, previous, parent))
        else:
            kind: Literal["class", "function"] = "class" if found["keyword"] == "class" else "function"
            parent = Definition(found["name"], kind, parent, (start, end), *_extent(masked, lines, index, indent))
            definitions.append(parent)
    return Structure(masked, _top_level(masked, lines), definitions, lone_strings)


def _extent(masked: str, lines: list[Span], header: int, indent: int) -> Span:
    """A definition's span: from the first decorator above its header, to the last line that is indented under it."""
    first = last = header
    while first > 0 and _DECORATOR.match(masked, lines[first - 1][0]):
        first -= 1
    for following in range(header + 1, len(lines)):
        start = lines[following][0]
        if not masked[start : start + indent + 1].isspace():
            break
        last = following
    return lines[first][0], lines[last][1]


def _top_level(masked: str, lines: list[Span]) -> list[Span]:
    unindented = [start for start, _ in lines if masked[start] not in " \t"]
    starts = unindented[:1]
    for previous, start in pairwise(unindented):
        if masked[previous] != "@" and not _LATER_CLAUSE.match(masked, start):
            starts.append(start)
    return list(pairwise([*starts, len(masked)]))
