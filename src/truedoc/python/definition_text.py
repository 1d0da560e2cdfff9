"""The text of a definition, found by its indentation without parsing the file."""

from __future__ import annotations

import re

from truedoc.queries.project import Project
from truedoc.text import Location


def definition_text(project: Project, place: Location | None) -> str:
    """The statement that starts on a line, with its body."""
    source = project.source(place.path) if place else None
    if place is None or source is None:
        return ""
    first, start = source.line_text(place.line), source.offset(place.line)
    depth = len(first) - len(first.lstrip())
    # It ends before the next line that is no deeper, other than a closing bracket or a comment.
    end = re.compile(rf"\n[ \t]{{0,{depth}}}[^\s)\]}}#]").search(source.text, start)
    return source.text[start : end.start() if end else None].rstrip()
