"""Chooses the fixes that can be applied together, and applies edits to a file's bytes."""

from __future__ import annotations

import json
import os
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from truedoc.engine.fixes.escaping import Escaper
from truedoc.findings import Edit, Finding
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import parse_text
from truedoc.text import Location, Source, decode
from truedoc.text.path_kinds import PYTHON_SUFFIXES
from truedoc.text.regex import regex

_LINE_ENDING = regex(r"\r\n?|\n")


class Unfixable(Exception):
    """The edits would damage the file. The message says how."""


class Batch:
    """Fixes that don't overlap, the first of two rivals winning. The loser gets its turn in the next batch."""

    def __init__(self, project: Project, findings: Iterable[Finding], *, unsafe: bool) -> None:
        self.edits: defaultdict[str, list[Edit]] = defaultdict(list)
        """By real path, in order, and spelled as they are to be written."""
        self.fixed: list[tuple[Finding, frozenset[str]]] = []
        """Each finding that the edits mend, with the real paths that its fix touches."""
        self.names: defaultdict[str, set[str]] = defaultdict(set)
        """For each real path, those under which the rules read it."""
        escaper = Escaper(project.source)
        for finding in findings:
            if finding.fix and (unsafe or finding.fix.safety == "safe") and (fix := escaper.as_written(finding.fix)):
                self._add(finding, sorted({self._at_real_path(edit, project) for edit in fix.edits}))

    def _at_real_path(self, edit: Edit, project: Project) -> Edit:
        real = project.real_path(edit.location.path) or edit.location.path
        self.names[real].add(edit.location.path)
        return edit._replace(location=edit.location._replace(path=real))

    def _add(self, finding: Finding, edits: Sequence[Edit]) -> None:
        for index, edit in enumerate(edits):
            taken = self.edits.get(edit.location.path, [])
            at = bisect_left(taken, edit)
            near = [*taken[max(0, at - 1) : at + 1], *edits[max(0, index - 1) : index]]
            if any(other != edit and other.location.overlaps(edit.location) for other in near):
                return
        for edit in edits:
            taken = self.edits[edit.location.path]
            at = bisect_left(taken, edit)
            if taken[at : at + 1] != [edit]:
                taken.insert(at, edit)
        if edits:
            self.fixed.append((finding, frozenset(edit.location.path for edit in edits)))


def apply_edits(path: str, data: bytes, edits: Sequence[Edit]) -> bytes:
    """The file after edits that are in order and don't overlap. No byte outside them changes. Raises `Unfixable`."""
    text, encoding, mark = decode(path, data)
    if mark + text.encode(encoding) != data:
        raise Unfixable(f"its encoding, {encoding}, would not give back the same bytes")
    lines = _Lines(text)
    source = Source(path, text)
    parts, done = [], 0
    for location, replacement in (_trimmed(edit, source) for edit in edits):
        parts += [text[done : lines.offset(*location.start)], replacement.replace("\n", lines.ending(location.line))]
        done = lines.offset(*location.end)
    fixed = "".join([*parts, text[done:]])
    if _parses(path, text) and not _parses(path, fixed):
        raise Unfixable("it would no longer parse")
    try:
        return mark + fixed.encode(encoding)
    except UnicodeError:
        raise Unfixable(f"its encoding, {encoding}, can't hold the new text") from None


def _trimmed(edit: Edit, source: Source) -> tuple[Location, str]:
    """The edit without what the old and new text share at either end, which so keeps its own line endings."""
    start, end = source.span_of(edit.location)
    old, new = source.text[start:end], edit.text
    head = len(os.path.commonprefix([old, new]))  # noqa: RUF071 - these are not paths
    tail = len(os.path.commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
    return source.location(start + head, end - tail), new[head : len(new) - tail]


class _Lines:
    """The lines of a text that still has its own line endings."""

    def __init__(self, text: str) -> None:
        self._endings = list(_LINE_ENDING.finditer(text))

    def offset(self, line: int, column: int) -> int:
        return (self._endings[line - 2].end() if line > 1 else 0) + column - 1

    def ending(self, line: int) -> str:
        return self._endings[min(line, len(self._endings)) - 1][0] if self._endings else "\n"


def _parses(path: str, text: str) -> bool:
    if path.endswith(PYTHON_SUFFIXES):
        return parse_text(text) is not None
    if path.lower().endswith(".ipynb"):
        try:
            json.loads(text)
        except (ValueError, RecursionError):
            return False
    return True
