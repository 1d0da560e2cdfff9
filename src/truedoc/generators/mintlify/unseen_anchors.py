"""Why a page may have an id that its headings and components don't show."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.generators.base.slugs import skeleton, titles_in
from truedoc.generators.base.view import SiteView
from truedoc.generators.mintlify import anchors
from truedoc.queries.project import Project, query, text_of
from truedoc.text.regex import regex

API_KEYS = ("openapi", "openapi-schema", "asyncapi", "api")
"""The keys of front matter that make a page show part of a specification."""

_API_ANCHOR = regex(r"(?:body|response|parameter|authorization|schema|param)s?(?:-.*)?")
_TITLED = ("accordion", "step", "tab", "update", "view")
_EXPRESSION = regex(r"[^`{]*+(?<!\\)\{")
_CURLED_QUOTE = regex("[\u2018\u2019\u201c\u201d]")
_HTML_HEADING = regex(r"(?s)<(?:h[1-4]|Heading)\b[^<>]*>(.{0,500}?)</(?:h[1-4]|Heading)>")
_TAG = regex(r"<[^<>]*>")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss"})


class _Hints(NamedTuple):
    unpunctuated: set[str]
    """The page's ids, also as they would be if nothing were typeset."""
    skeletons: set[str]
    """Those of components' titles and of headings in HTML, whose slugs aren't known for sure."""
    is_computed: bool
    """An expression writes one of its titles."""


def why_possible(view: SiteView, path: str, fragment: str) -> str | None:
    if view.front_matter(path).keys() & set(API_KEYS) and _API_ANCHOR.fullmatch(fragment):
        return f"the API's specification may make `#{fragment}`"
    hints = _hints(view.project, view, path)
    if hints.is_computed:
        return f"an expression writes a title in {path}"
    if _CURLED_QUOTE.sub("", anchors.cleaned(fragment)) in hints.unpunctuated:
        return "Mintlify may overlook the punctuation"
    # An inner accordion's id is `outer:inner`.
    if skeleton(fragment.rpartition(":")[2]) in hints.skeletons:
        return f"an element's title may make `#{fragment}`"
    return None


@query
def _hints(project: Project, view: SiteView, path: str) -> _Hints:
    parts = view.assembled(path)
    headings = titles_in(parts)
    options = [element.options for part in parts for element in part.elements if element.name in _TITLED]
    titles = [each.get("title") or each.get("label") or each.get("id") for each in options]
    titles += [_TAG.sub("", inner) for inner in _HTML_HEADING.findall(text_of(project, path))]
    untypeset = {anchors.slug(each.plain) for each in headings if anchors.typeset(each.plain) != each.plain}
    return _Hints(
        anchors.heading_ids(parts) | anchors.component_ids(parts) | untypeset,
        {skeleton(spelling) for title in titles if title for spelling in (title, title.translate(_UMLAUTS))},
        is_computed=None in titles or any(_EXPRESSION.match(each.written) for each in headings),
    )
