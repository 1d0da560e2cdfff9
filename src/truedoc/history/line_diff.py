"""Which lines of a file a change replaced."""

from __future__ import annotations

from difflib import SequenceMatcher
from typing import NamedTuple

from truedoc.queries.project import Project, query
from truedoc.syntax.python.scanner import indent_of
from truedoc.text import Location, Source

# difflib is quadratic at worst; past this, the whole differing middle counts as one hunk.
_MOST_LINE_PAIRS = 25_000_000


class Hunk(NamedTuple):
    """A run of old lines, and the new lines that replace it.

    Line numbers count from 1. An empty range is the place where the other side's lines stand.
    """

    old: range
    new: range


@query
def hunks(project: Project, path: str) -> tuple[Hunk, ...]:
    """How a file differs from the base revision. A file that one side lacks is empty there."""
    old, new = (_lines(side, path) for side in (project.base, project))
    head = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
    old, new = old[head:], new[head:]
    while old and new and old[-1] == new[-1]:
        del old[-1], new[-1]
    spans = [(0, len(old), 0, len(new))] if old or new else []
    if 0 < len(old) * len(new) <= _MOST_LINE_PAIRS:
        spans = [opcode[1:] for opcode in SequenceMatcher(None, old, new).get_opcodes() if opcode[0] != "equal"]
    return tuple(Hunk(range(head + a + 1, head + b + 1), range(head + c + 1, head + d + 1)) for a, b, c, d in spans)


def _lines(project: Project | None, path: str) -> list[str]:
    source = project.source(path) if project else None
    return source.text.split("\n") if source else []


def old_line(project: Project, path: str, line: int) -> int | None:
    """Where a line stood in the base revision; None where the change wrote it."""
    shift = 0
    for hunk in hunks(project, path):
        if line in hunk.new:
            return None
        if line >= hunk.new.stop:
            shift = hunk.old.stop - hunk.new.stop
    return line + shift


def place_now(project: Project, old: Location) -> Location:
    """Where a place of the base revision is now, or where it was cut out. In a deleted file, it stays as it was."""
    source = project.source(old.path)
    if source is None:
        return old
    shift = 0
    for hunk in hunks(project, old.path):
        if old.line in hunk.old:
            was = _lines(project.base, old.path)[old.line - 1]
            line = min(hunk.new.start + old.line - hunk.old.start, hunk.new.stop)
            return Location.of_line(old.path, _line_with_text(source, line, indent_of(was)))
        if old.line >= hunk.old.stop:
            shift = hunk.new.stop - hunk.old.stop
    return old._replace(line=old.line + shift, end_line=old.end_line + shift)


def _line_with_text(source: Source, line: int, depth: int) -> int:
    """The first line from `line` on that isn't blank.

    Where that is indented less than `depth`, and so outside the old line's block, it is the last such line before.
    """
    after = next(filter(lambda n: source.line_text(n).strip(), range(line, len(source.line_starts) + 1)), None)
    if after and (after == line or indent_of(source.line_text(after)) >= depth):
        return after
    return next(filter(lambda n: source.line_text(n).strip(), range(line, 0, -1)), 1)


def added_lines(project: Project, path: str) -> list[str]:
    source = project.source(path)
    return [source.line_text(line) for hunk in hunks(project, path) for line in hunk.new] if source else []


@query
def removed_lines(project: Project, path: str) -> list[str]:
    source = project.base.source(path) if project.base else None
    return [source.line_text(line) for hunk in hunks(project, path) for line in hunk.old] if source else []


def diff_lines(project: Project, path: str, hunk: Hunk) -> list[str]:
    """A hunk as a diff shows it: the old lines after `-`, then the new ones after `+`."""
    old, new = project.base.source(path) if project.base else None, project.source(path)
    removed = [f"-{old.line_text(line)}" for line in hunk.old] if old else []
    added = [f"+{new.line_text(line)}" for line in hunk.new] if new else []
    return removed + added


def new_span(project: Project, path: str, hunk: Hunk) -> Location:
    """A hunk's new lines. Where it has none, the line at which the old ones were cut out."""
    source = project.source(path)
    if source is None or not hunk.new:
        return Location.of_line(path, min(hunk.new.start, len(source.line_starts)) if source else 1)
    return Location(path, hunk.new.start, 1, hunk.new[-1], len(source.line_text(hunk.new[-1])) + 1)
