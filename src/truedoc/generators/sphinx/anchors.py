"""The ids on a page that Sphinx builds."""

from __future__ import annotations

import re
from collections.abc import Sequence

from truedoc.document.defined import Definitions, Title
from truedoc.document.page import Site
from truedoc.generators.base import slugs
from truedoc.generators.base.view import SiteView
from truedoc.generators.sphinx.sources import has_myst
from truedoc.syntax.values import mapping
from truedoc.text.regex import regex

MADE_ANCHORS = regex(
    r"id\d+|(?:index|footnote|equation|module|term|cmdoption|envvar|confval|std|grammar)[-:].*"
    r"|(?:tab|panel|sd-tab-item)-\d.*|search(?:box|label)|sidebar-top|ethical-ad-placement"
)
_EXPANDED = regex(r"(?::[\w:-]+:|\{[\w:-]+\})`|\|[\w -]+\|")
_DEEPEST_HEADING = 6


def page_ids(site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
    """The ids that docutils gives a page, and in Markdown also the slugs that MyST accepts and rewrites to those."""
    ids = slugs.docutils_ids(parts)
    if path.endswith((".md", ".ipynb")):
        depth = _slug_depth(site, parts[0].routing if parts else None)
        ids |= slugs.heading_ids([title for title in slugs.titles_in(parts) if title.level <= depth], _myst_slug)
    return ids


def _slug_depth(site: Site, front_matter: object) -> int:
    """The deepest level of heading that may have a slug."""
    stated = mapping(front_matter, "myst").get("heading_anchors", site.settings.get("myst_heading_anchors", 0))
    if has_myst(site) and isinstance(stated, int) and not site.is_dynamic("myst_heading_anchors"):
        return stated
    return _DEEPEST_HEADING


def _myst_slug(title: str) -> str:
    """A title's slug as GitHub makes it, but without combining marks."""
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


def why_possible(view: SiteView, path: str, fragment: str) -> str | None:
    parts = view.assembled(path)
    if any(_may_expand_to(title, fragment) for title in slugs.titles_in(parts)):
        return f"a role or a substitution in a heading may make `#{fragment}`"
    if any(part.api_targets for part in parts) and fragment in map(slugs.docutils, view.labels_outside_pages()):
        return f"a docstring may make `#{fragment}`"
    return None


def _may_expand_to(title: Title, fragment: str) -> bool:
    """Whether the fragment has a heading's own words, with more where a role such as `:pep:` adds text."""
    pieces = _EXPANDED.split(title.written)
    rest = slugs.skeleton(fragment)
    if len(pieces) == 1 or not rest.startswith(slugs.skeleton(pieces[0]).lstrip("0123456789")):
        return False
    return all(slugs.skeleton(piece) in rest for piece in pieces[1:])
