"""The links in the HTML that a theme's options put on every page, such as an announcement."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import unquote

from truedoc.document.page import SettingString, Site
from truedoc.evidence.lookup import Missing
from truedoc.generators.base.files import page_name
from truedoc.generators.base.model import SettingLink
from truedoc.generators.base.view import Answer, SiteView
from truedoc.text.paths import FULL_URL
from truedoc.text.regex import regex

_LINK = regex(r"""<a\s[^<>]{0,200}?\bhref=["']([^"'<>{}#?\s]+)[#?"']""")
_ONLY_LINK = ("html_theme_options", "intersphinx_mapping")


def theme_links(view: SiteView) -> Iterator[SettingLink]:
    """Each relative link, followed from the front page. One that fails there fails on every page."""
    source = view.project.source(view.site.config)
    if source is None:
        return
    for html in view.site.strings.get("html_theme_options", ()):
        for href in _LINK.findall(html.value):
            if FULL_URL.match(href) or href.startswith(("/", "..")) or html.location.path != source.path:
                continue
            start = source.text.find(href, source.offset(html.location.line, html.location.column))
            location = source.location(start, start + len(href)) if start >= 0 else html.location
            yield SettingLink(SettingString(href, location), _at_url(view, unquote(href).removeprefix("./")))


def _at_url(view: SiteView, url: str) -> Answer:
    """What the site has at a URL. A page whose name only adds words, as `sale-2025` does to `sale`, is a candidate."""
    answer = view.at_url(url)
    if not isinstance(answer, Missing) or answer.candidates:
        return answer
    start = re.compile(rf"{re.escape(page_name(url))}[-_][^/]+")
    # Of the routes of one page, the first is kept.
    longer = {page_name(route): route for route in reversed(view.routes()) if start.fullmatch(page_name(route))}
    return answer.restated(answer.name, tuple(longer.values())) if len(longer) == 1 else answer


def without_addresses(site: Site, text: str) -> str:
    """The text of `conf.py` without the lines that only link to places, and so name nothing that it may write."""
    strings = (each for setting in _ONLY_LINK for each in site.strings.get(setting, ()))
    places = [each.location for each in strings if each.location.path == site.config]
    dropped = {line for place in places for line in range(place.line, place.end_line + 1)}
    return "\n".join(line for number, line in enumerate(text.split("\n"), 1) if number not in dropped)
