"""Follows a link of a built page, as a browser would."""

from __future__ import annotations

import posixpath
import re
from urllib.parse import unquote

from truedoc.evidence.lookup import Found, Lookup, Namespace, Unknown
from truedoc.generators.base.model import Versioning
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, query
from truedoc.sites.anchors import NEEDS_NO_ID
from truedoc.sites.built.currency import may_have_gained
from truedoc.sites.built.html import built_page
from truedoc.sites.built.pairing import AnyBuild
from truedoc.sites.openness import why_open
from truedoc.sites.own_urls import may_start_with_base
from truedoc.sites.routes import find_route
from truedoc.text.paths import is_within, relative_to, split_target
from truedoc.text.regex import regex

BUILT = Namespace(open_to=None, is_site=True)
"""The built site shows all that any extension has added."""

_SCRIPTED = regex(rf"{NEEDS_NO_ID.pattern}|id\d+|system-message-\d+")
_SOURCE_ENDING = regex(r"\.(?:mdx?|markdown|qmd|rst|ipynb)$")
_PAGE_ENDING = regex(r"(?:(?:^|/)(?:index|README)(?:\.html)?|\.html|/)$")


def link_ending(url: str) -> tuple[str, str]:
    """A link's last name and its fragment, which outlast a generator's rewriting: `till` for `../till.md` too."""
    address, _, fragment = map(unquote, split_target(url))
    name = posixpath.basename(_PAGE_ENDING.sub("", _SOURCE_ENDING.sub(".html", address)))
    return name.strip("."), fragment


def find_file(project: Project, build: AnyBuild, page: str, url: str) -> Lookup[str]:
    """The file that a link without a host leads to, from a built page. A stale or partial build proves no miss."""
    address = unquote(split_target(url)[0])
    if not address:
        return Found(page)
    folder, is_sure = posixpath.dirname(page), True
    if address.startswith("/"):
        base = _base_path(project, build, page)
        if base and not is_within(address, base):
            return Unknown(f"`{address}` may lie outside this site, on the same host")
        folder, address = build.top, address[len(base or "") :].lstrip("/")
        is_sure = base is not None or _is_from_top(project, build, address)
    path = posixpath.normpath(posixpath.join(folder, address))
    if not is_within(path, build.top):
        return Unknown(f"`{address}` leads above the top of the site")
    if found := _served(project, path, address.endswith("/")):
        return Found(found)
    inner = relative_to(path, build.top)
    if not is_sure:
        return Unknown(f"`/{address}` may lie outside this site, on the same host")
    if reason := _why_yet_to_build(project, build, inner + ("/" if address.endswith("/") else "")):
        return Unknown(reason)
    return BUILT.lacks(inner, f"the built site has nothing at `/{inner}`", site_path=f"/{inner}")


def _is_from_top(project: Project, build: AnyBuild, url: str) -> bool:
    """Whether a link from the host's root is meant for the site, where nothing shows the site's own folder there."""
    first, slash, _ = url.partition("/")
    if slash and project.kind(f"{build.top}/{first}") == "folder":
        return True
    site = build.site
    if site is None or generator_of(site).versioning(site) in {Versioning.USUAL, Versioning.BY_RELEASE}:
        return False
    return not may_start_with_base(project, site, url)


@query
def _served(project: Project, path: str, is_folder: bool) -> str | None:
    tried = [f"{path}/index.html"] if is_folder else [path, f"{path}/index.html", f"{path}.html"]
    return next((each for each in tried if project.kind(each) == "file"), None)


def _base_path(project: Project, build: AnyBuild, page: str) -> str | None:
    """The site's folder on its host, with no last slash: as the page's own assets have it, or else the settings."""
    read = built_page(project, page)
    for link in read.links if read else ():
        if link.is_asset and not link.in_content and re.match(r"/[^/]", link.url):
            parts = unquote(split_target(link.url)[0]).split("/")
            for depth in range(1, len(parts)):
                if project.kind("/".join((build.top, *parts[depth:]))) == "file":
                    return "/".join(parts[:depth])
    site = build.site
    stated = site and (generator_of(site).base_path(site) or site.url)
    if not stated:
        return None
    folder = re.sub(r"^\w+://[^/]*", "", stated).strip("/")
    return f"/{folder}".rstrip("/")


def _why_yet_to_build(project: Project, build: AnyBuild, url: str) -> str | None:
    """Why a whole and fresh build may have a file that this one lacks."""
    site = build.site
    if site is None:
        return None
    source = find_route(project, site, url)
    if source and source not in build.pages and site.has_page_suffix(source):
        return f"the build lacks the page of `{source}`, so it may be stale or partial"
    is_page = url.endswith(("/", ".html", *site.suffixes)) or "." not in posixpath.basename(url)
    if is_page and not build.is_whole and why_open(project, site, "pages"):
        return "the build lacks some of the site's pages, so it may be stale or partial"
    return None


def find_id(project: Project, build: AnyBuild, path: str, fragment: str) -> Lookup[str]:
    """Whether a built file has a percent-decoded fragment. A stale page proves no miss."""
    if not fragment or _SCRIPTED.fullmatch(fragment) or not path.endswith(".html"):
        return Found(path)
    page = built_page(project, path)
    if page and fragment in page.ids:
        return Found(path)
    inner = relative_to(path, build.top)
    source = next((source for source, built in build.pages.items() if built == path), None)
    if page is None or page.is_redirect or source is None:
        return Unknown(f"`/{inner}` may get its anchors from elsewhere")
    if may_have_gained(project, source, path, fragment):
        return Unknown(f"`{source}` may have changed since `/{inner}` was built")
    evidence = f"the built page `/{inner}` has no anchor `#{fragment}`"
    return BUILT.lacks(f"#{fragment}", evidence, tuple(sorted(page.ids)))
