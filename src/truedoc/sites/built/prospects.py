"""Whether `--site` would settle a link or a label that the sources leave open."""

from __future__ import annotations

import posixpath

from truedoc.discovery.pages import page_at
from truedoc.discovery.sites import is_built
from truedoc.queries.project import BUILT_SITE, Project
from truedoc.text import Location
from truedoc.text.regex import regex

_BEYOND_A_BUILD = regex(r"^\w+://|^//|\{[{%<]|#L\d")
"""A full URL, a template, or the lines of a source file."""


def would_settle(project: Project, place: Location, *, is_path: bool) -> bool:
    """Whether a built page would show what became of the target at this place. False where a build is given already."""
    page, source = page_at(project, place.path), project.source(place.path)
    if page is None or source is None or page.site is None or project.kind(BUILT_SITE):
        return False
    written = source.line_text(place.line)[place.column - 1 : place.end_column - 1]
    if _BEYOND_A_BUILD.search(written):
        return False
    if page.kind == "module":
        return not is_path
    if not is_built(page.site, page.path):
        return False
    # The host may serve what lies beside the site.
    return not is_path or page.site.holds(posixpath.normpath(posixpath.join(posixpath.dirname(page.path), written)))
