"""What a real renderer is asked, and what it answers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from truedoc.document.page import Page
from truedoc.queries.project import Project

_MOST_LINES_AWAY = 8


class Complaint(NamedTuple):
    """A renderer's warning, or a piece of markup that it leaves in the rendered text."""

    source: Literal["warning", "leak", "left out"]
    """What is `left out` is a warning that the real build doesn't give. It is counted, but held against nobody."""
    kind: str
    """The row of the table. It quotes nothing of the page."""
    line: int
    lines: tuple[int, int]
    """The first and last line on which a finding counts as a report of it."""
    detail: str


class Renderer(NamedTuple):
    renders: Callable[[Page], bool]
    complaints: Callable[[Project, Page], Iterable[Complaint]]
    """It may read other files of the project, and runs nothing of it."""
    other_rules: tuple[str, ...] = ()
    """Rules beyond those on markup that may report a complaint. The renderer is not held to contradict them."""


def lines_around(lines: list[str], number: int) -> tuple[int, int]:
    """The first and last of the nearby lines that no blank line parts from a line. All count from 1."""
    first = last = max(1, min(number, len(lines)))
    while first > max(1, number - _MOST_LINES_AWAY) and lines[first - 2].strip():
        first -= 1
    while last < min(len(lines), number + _MOST_LINES_AWAY) and lines[last].strip():
        last += 1
    return first, last
