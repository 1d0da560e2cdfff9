"""The URLs that Astro gives Starlight's pages, and its own in `src/pages`."""

from __future__ import annotations

import posixpath
from typing import Any

from truedoc.document.page import Site
from truedoc.generators.base import slugs
from truedoc.text.paths import is_within, relative_to

PAGE_SUFFIXES = (".astro", ".html", ".md", ".mdx")
_ENDPOINT_SUFFIXES = (".js", ".ts")


def is_astro_page(site: Site, path: str) -> bool:
    return is_within(path, site.folders[0])


def page_slug(site: Site, path: str, stated: dict[str, Any]) -> str:
    """A page's URL without slashes at its ends: `my-guide/v12` for `My Guide/v1.2.md`."""
    if is_astro_page(site, path):
        name = posixpath.splitext(relative_to(path, site.folders[0]))[0]
    elif stated.get("slug"):
        name = str(stated["slug"]).strip("/")
    else:
        name = "/".join(map(slugs.github, posixpath.splitext(relative_to(path, site.root))[0].split("/")))
    return f"/{name}".removesuffix("/index").lstrip("/")


def in_each_language(site: Site, slug: str) -> list[str]:
    """A page's slug, then those under which it stands in for the translations that may be missing."""
    locales, default = site.settings["locales"], site.settings["defaultLocale"]
    first, _, rest = slug.partition("/")
    if first == default or (not default and first not in locales):
        name = rest if default else slug
        return [slug, *(f"{each}/{name}".strip("/") for each in locales if each != default)]
    return [slug]


def file_of(site: Site, slug: str) -> str:
    return f"{slug}.html" if site.settings["format"] == "file" and slug else f"{slug}/index.html".lstrip("/")


def route_in_pages(site: Site, path: str) -> str | None:
    """What a file of `src/pages` serves: a page's slug, or the name of the file that an endpoint writes."""
    name = relative_to(path, site.folders[0])
    if "/_" in f"/{name}" or not name.endswith(PAGE_SUFFIXES + _ENDPOINT_SUFFIXES):
        return None
    return page_slug(site, path, {})
