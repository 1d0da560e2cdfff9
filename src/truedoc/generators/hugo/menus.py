"""The menus in a site's settings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from truedoc.document.page import SettingString
from truedoc.generators.base.config import mappings_of, text_setting
from truedoc.generators.base.model import SettingLink
from truedoc.generators.base.view import Answer, SiteView, first_of
from truedoc.generators.hugo.content import default_language
from truedoc.generators.hugo.references import find_page
from truedoc.generators.hugo.urls import language_prefix
from truedoc.syntax.values import mapping
from truedoc.text.paths import FULL_URL, split_target


def links(view: SiteView) -> Iterator[SettingLink]:
    """Each entry that names a page, or a URL from the site's top."""
    site = view.site
    seen: set[str] = set()
    for language, holder in ((default_language(site), site.settings), *mapping(site.settings, "languages").items()):
        for item in _items(holder):
            page, url = text_setting(item.get("pageref")), text_setting(item.get("url"))
            value = url or page
            if value in seen or FULL_URL.match(value) or (url and not url.startswith("/")):
                continue
            seen.add(value)
            if written := _located(view, "url" if url else "pageref", value):
                answers = [find_page(view, None, page)] if page else []
                answers += _at_url(view, language, url) if url else []
                yield SettingLink(written, first_of(*answers))


def _items(holder: Any) -> list[dict[str, Any]]:
    menus = mapping(holder, "menu") | mapping(holder, "menus")
    return [item for menu in menus.values() for item in mappings_of(menu)]


def _at_url(view: SiteView, language: str, url: str) -> list[Answer]:
    """Templates put the language, the site's folder on its host, or neither before a menu's URL."""
    path = split_target(url)[0]
    prefixed = f"{language_prefix(view.site, language)}{path}".lstrip("/")
    return [view.follow(view.site.root, path, ""), view.at_url(prefixed)]


def _located(view: SiteView, key: str, value: str) -> SettingString | None:
    """The place of a key's value, which the TOML parser doesn't keep."""
    pattern = re.compile(rf"""\b(?i:{key})["']?[ \t]*[=:][ \t]*["']?({re.escape(value)})(?=["'\s,}}]|\Z)""")
    for source in filter(None, map(view.project.source, view.site.settings["files"])):
        if value and (match := pattern.search(source.text)):
            return SettingString(value, source.location(*match.span(1)))
    return None
