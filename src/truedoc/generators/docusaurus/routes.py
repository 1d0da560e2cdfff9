"""The id and the URL that Docusaurus gives a page."""

from __future__ import annotations

import posixpath
from typing import Any

from truedoc.document.page import Site
from truedoc.generators.base.config import is_true
from truedoc.generators.base.node import from_page
from truedoc.generators.docusaurus.collections import Collection
from truedoc.text.paths import relative_to
from truedoc.text.regex import regex

_NUMBER_PREFIX = regex(r"^(?!\d+[-_.]\d)\d++\s*+[-_.]++\s*+(?=[^-_.\s])")
_DATED = regex(r"(?P<folder>.*)(?P<date>\d{4}[-/]\d\d?[-/]\d\d?)[-/]?(?P<text>.*)")


def is_draft(stated: dict[str, Any]) -> bool:
    return is_true(stated.get("draft"))


def without_numbers(path: str) -> str:
    """`guide/till` for `02-guide/1. till`. A date or a version, as in `1.2-notes`, stays."""
    return "/".join(_NUMBER_PREFIX.sub("", part) for part in path.split("/"))


def doc_id(collection: Collection, path: str, stated: dict[str, Any]) -> str:
    """The id by which sidebars name a page. `stated` is the page's front matter."""
    name = posixpath.splitext(relative_to(path, collection.folder))[0]
    if collection.strips_numbers and str(stated.get("parse_number_prefixes")).lower() != "false":
        name = without_numbers(name)
    return posixpath.join(posixpath.dirname(name), str(stated["id"])) if stated.get("id") else name


def permalink(collection: Collection, path: str, stated: dict[str, Any]) -> str:
    """A page's URL in the site of one language. That of a folder's index ends in `/`."""
    name = posixpath.splitext(relative_to(path, collection.folder))[0]
    slug = str(stated.get("slug") or "")
    if collection.kind == "docs":
        slug = _doc_slug(name, doc_id(collection, path, stated), slug)
    elif collection.kind == "blog":
        slug = slug or _post_slug(name)
    elif not slug:
        slug = name.removesuffix("index") if posixpath.basename(name).lower() == "index" else name
    return f"{collection.route}/{slug.lstrip('/')}".lstrip("/")


def _doc_slug(name: str, identifier: str, stated: str) -> str:
    if stated:
        return from_page(identifier, stated).replace("../", "")
    folder, file = posixpath.split(name.lower())
    is_index = file in ("index", "readme", posixpath.basename(folder))
    return f"{posixpath.dirname(identifier)}/" if is_index else identifier


def _post_slug(name: str) -> str:
    """`2024/05/01/sale` for `2024-05-01-sale` and for `2024-05-01-sale/index`."""
    dated = _DATED.fullmatch(name.removesuffix("/index"))
    if dated is None:
        return name.removesuffix("/index")
    return f"{dated['date'].replace('-', '/')}/{dated['folder']}{dated['text']}"


def files_of(site: Site, url: str, locale: str = "") -> list[str]:
    """The built files for a URL: that of one translation, or else the original's and then every translation's."""
    tops = [locale] if locale else ["", *site.settings["locales"]]
    return [_file_of(site, f"{top}/{url}".strip("/"), is_home=not url.strip("/")) for top in tops]


def _file_of(site: Site, url: str, *, is_home: bool) -> str:
    if site.settings["trailingSlash"] is False and not is_home:
        return url if url.endswith(".html") else f"{url}.html"
    return f"{url}/index.html".lstrip("/")
