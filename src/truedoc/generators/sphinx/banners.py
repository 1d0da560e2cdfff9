"""The links in the HTML that a theme's options put on every page, such as an announcement."""

from __future__ import annotations

from collections.abc import Iterator
from urllib.parse import unquote

from truedoc.document.page import SettingString
from truedoc.generators.base.generator import SettingLink
from truedoc.generators.base.view import SiteView
from truedoc.text.paths import FULL_URL
from truedoc.text.regex import regex

_LINK = regex(r"""<a\s[^<>]{0,200}?\bhref=["']([^"'<>{}#?\s]+)[#?"']""")


def theme_links(view: SiteView) -> Iterator[SettingLink]:
    """Each relative link, as it leads from the front page. No other page can do better with it."""
    source = view.project.source(view.site.config)
    for html in view.site.strings.get("html_theme_options", ()) if source else ():
        for href in _LINK.findall(html.value):
            if FULL_URL.match(href) or href.startswith(("/", "..")):
                continue
            start = source.text.find(href, source.offset(html.location.line, html.location.column)) if source else -1
            location = source.location(start, start + len(href)) if source and start >= 0 else html.location
            yield SettingLink(SettingString(href, location), view.at_url(unquote(href).removeprefix("./")))
