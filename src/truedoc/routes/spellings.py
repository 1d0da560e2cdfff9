"""Finds a path in source whose routes weren't read, such as another framework's or another language's."""

from __future__ import annotations

import re

from truedoc.queries.project import Project, query, stored_query
from truedoc.routes.model import PARAMETER
from truedoc.routes.served import served_routes
from truedoc.routes.templates import Segments, declared, fits, literals, segments, written_segments
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import matches_in_core

_WORD = regex(r"[A-Za-z]\w+")
_QUOTED_PATH = regex(r"[\"'`](/[^\s\"'`]{1,200})[\"'`]")
_LAST_SEGMENTS = 2
_REACH = 200
"""How many characters of a line are read on each side of a word."""


@stored_query
def spelled_at(project: Project, path: str) -> str | None:
    """The path of a core source file that spells the end of a request's path, literally or as a template."""
    return _with_last_words(project, path) or _with_template(project, path)


def _with_last_words(project: Project, path: str) -> str | None:
    """A file that has the path's last word, with the segment before it: `orders/cancel` for `/v1/orders/cancel`."""
    run = next((each for each in reversed(path.split(PARAMETER)) if _WORD.search(each)), "")
    words = list(_WORD.finditer(run))
    if not words:
        return None
    last = words[-1]
    lead = "/".join(run[: last.end()].split("/")[-_LAST_SEGMENTS:]).lstrip("/")
    pattern = rf"{last[0]}(?<=[/\"'^]{re.escape(lead)})" if "/" in lead else rf"{last[0]}(?<=[/^]{re.escape(lead)})"
    return next((place.path for place, _ in matches_in_core(project, last[0], pattern)), None)


def _with_template(project: Project, path: str) -> str | None:
    """A file with a template that is no known route and fits the path's end, as `"/coupons/<code>"` fits
    `/v1/coupons/a`.
    """
    written = segments(path)
    for word in _WORD.findall("/".join(written[-_LAST_SEGMENTS - 1 :])):
        for file, parts in _unread_templates(project, word):
            if fits(written[-len(parts) :], parts):
                return file
    return None


@query
def _unread_templates(project: Project, word: str) -> list[tuple[str, Segments]]:
    """The quoted paths that have this word and are no known route, each after its file."""
    found = []
    for place, match in matches_in_core(project, word, rf"{word}(?<=/{word})"):
        if (place.path, place.line) in _lines_with_routes(project):
            continue
        line = match.string[match.start() - place.column + 1 : match.end() + _REACH].partition("\n")[0]
        templates = (written_segments(declared(quoted)) for quoted in _QUOTED_PATH.findall(line[-2 * _REACH :]))
        found += [(place.path, parts) for parts in templates if word in "/".join(literals(parts))]
    return found


@query
def _lines_with_routes(project: Project) -> frozenset[tuple[str, int]]:
    return frozenset((route.location.path, route.location.line) for route in served_routes(project))
