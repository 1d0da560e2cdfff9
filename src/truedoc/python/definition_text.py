"""The text of a definition, found by its indentation without parsing the file."""

from __future__ import annotations

import re

from truedoc.queries.project import Project
from truedoc.syntax.python.scanner import indent_of
from truedoc.text import Location


def definition_text(project: Project, place: Location | None) -> str:
    """The statement that starts on a line, with its body."""
    source = project.source(place.path) if place else None
    if place is None or source is None:
        return ""
    first, start = source.line_text(place.line), source.offset(place.line)
    return source.text[start : end_of_block(source.text, start, indent_of(first))].rstrip()


def end_of_block(text: str, start: int, indent: int) -> int:
    """The offset before the next line that is no deeper than `indent`, other than a closing bracket or a comment."""
    end = re.compile(rf"\n[ \t]{{0,{indent}}}[^\s)\]}}#]").search(text, start)
    return end.start() if end else len(text)
