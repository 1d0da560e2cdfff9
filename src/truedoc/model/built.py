"""What the HTML of `--site` holds. Paths are the project's, under `BUILT_SITE`."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.model.project import Project, declared_query

CODE = "`\ufffc`"
"""Stands in a page's text for each piece of inline code."""


class BuiltLink(NamedTuple):
    url: str
    is_asset: bool
    in_content: bool
    """It is in the page's own text, not in what the theme puts around it."""


class BuiltHeading(NamedTuple):
    title: str
    is_empty: bool
    """Nothing shows between it and the next heading of its level or above."""


class BuiltPage(NamedTuple):
    ids: frozenset[str]
    links: tuple[BuiltLink, ...]
    headings: tuple[BuiltHeading, ...]
    text: str
    """The page's own text, a block to a line, without code and mathematics."""
    unlinked_names: frozenset[str]
    """The names in API signatures that have no id, and in summary tables."""
    is_redirect: bool
    has_api_text: bool
    """mkdocstrings has rendered something in it."""


@declared_query
def built_page(project: Project, path: str) -> BuiltPage | None:
    """None where the file is missing, unreadable, or nested too deeply to parse."""
    raise NotImplementedError
