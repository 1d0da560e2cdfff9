"""The text by which one place is known for a copy of another. Blanks and line breaks don't count."""

from __future__ import annotations

from truedoc.queries.project import Project
from truedoc.syntax.python.scanner import indent_of
from truedoc.text import Location

_FEWEST_LETTERS = 20
"""Shorter texts are alike by chance. Digits count too, but no marks, such as those of an underline."""
_FARTHEST = 300
"""In characters from the place, so that a very long line costs no more than another."""
_MOST_LINES_OF_AN_ENTRY = 3


def telling_line(project: Project, location: Location) -> str | None:
    """The line of a place if it is long enough, or else that line between its neighbours, if those are."""
    before, after = _around(project, location)
    above, below = before.split("\n"), after.split("\n")
    return _telling(above[-1:] + below[:1]) or _telling(above[-2:] + below[:2])


def telling_entry(project: Project, location: Location) -> str | None:
    """The line of a place with the deeper lines that continue it, if that is long enough."""
    before, after = _around(project, location)
    first, *rest = (before.rpartition("\n")[2] + after).split("\n")[:_MOST_LINES_OF_AN_ENTRY]
    lines = [first]
    for line in rest:
        if indent_of(line) <= indent_of(first):
            break
        lines.append(line)
    return _telling([line.removesuffix('"""') for line in lines])


def letters_of_line(project: Project, location: Location) -> str | None:
    """The letters and digits of a place's line, if they are enough. A notebook's JSON leaves those the same."""
    before, after = _around(project, location)
    line = before.rpartition("\n")[2] + after.partition("\n")[0]
    return _telling(list(filter(str.isalnum, line.replace("\\n", ""))))


def _around(project: Project, location: Location) -> tuple[str, str]:
    """The text before the start of a place, and from there on."""
    source = None if location.is_whole_file else project.source(location.path)
    if source is None:
        return "", ""
    start = source.offset(location.line, location.column)
    return source.text[max(0, start - _FARTHEST) : start], source.text[start : start + _FARTHEST]


def _telling(lines: list[str]) -> str | None:
    text = "".join("".join(lines).split())
    return text if sum(map(str.isalnum, text)) >= _FEWEST_LETTERS else None
