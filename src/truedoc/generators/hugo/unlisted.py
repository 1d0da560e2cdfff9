"""What a site serves beside its routes: aliases, terms, and the resources of pages that were moved."""

from __future__ import annotations

import posixpath
from typing import Any

from truedoc.document.page import Site
from truedoc.generators.base.config import mappings_in, text_setting
from truedoc.generators.base.files import page_name
from truedoc.generators.base.slugs import skeleton
from truedoc.generators.base.view import SiteView
from truedoc.generators.hugo import urls
from truedoc.generators.hugo.content import places, taxonomies, without_language
from truedoc.generators.hugo.mounts import mounts_of, themes_of
from truedoc.queries.project import Project, query
from truedoc.syntax.values import as_list, mapping, strings
from truedoc.text.foreign_patterns import foreign_match
from truedoc.text.paths import folders_above, is_within, relative_to

USUAL_TAXONOMIES = ("tags", "categories")


def why_served(view: SiteView, url: str) -> str | None:
    """Why Hugo may serve a URL that is not among the site's routes."""
    name = page_name(url)
    if name in _aliases(view.project, view) or without_language(view.site, name) in _aliases(view.project, view):
        return "a page lists it among its aliases"
    return (
        urls.why_pattern_may_serve(view.site, url)
        or _why_paginated(view.site, name)
        or _why_a_term(view, name)
        or _why_a_file(view, url)
        or _why_moved_unseen(view.project, view)
    )


def is_ignored(site: Site, path: str) -> bool:
    """Whether a pattern of the setting `ignoreFiles` is known to match the file."""
    return any(foreign_match(pattern, f"/{path}") for pattern in strings(site.settings.get("ignorefiles")))


@query
def withheld_files(project: Project, view: SiteView) -> dict[str, str]:
    """Where each draft or ignored page would be served, and each other page if nothing moved it, with the cause."""
    site, withheld = view.site, {}
    for path in view.pages():
        place, stated = places(project, site).get(path), view.front_matter(path)
        if place is None or place.kind == "resource" or not (built := urls.built_file(site, place, stated)):
            continue
        if is_ignored(site, path):
            withheld[built] = f"`ignoreFiles` leaves out `{path}`"
        elif urls.is_draft(site, stated):
            withheld[built] = f"`{path}` is a draft"
        elif urls.is_rendered(site, stated):
            unmoved = posixpath.join(urls.folder_url(site, place.language, place.path), "index.html")
            withheld[unmoved] = f"`{path}` is served at `/{built.removesuffix('index.html')}`"
    return withheld


@query
def _aliases(project: Project, view: SiteView) -> frozenset[str]:
    """The old URLs that pages list, without their endings. A relative one may be from its page's folder or the top."""
    aliases: set[str] = set()
    for route, path in view.routes().items():
        if path in places(project, view.site) and route.endswith(".html"):
            beside = posixpath.dirname(page_name(route))
            stated = strings(view.front_matter(path).get("aliases"))
            for start in (beside, ""):
                aliases.update(posixpath.normpath(posixpath.join("/", start, each)) for each in stated)
    return frozenset(page_name(alias).strip("/") for alias in aliases)


def _why_paginated(site: Site, url: str) -> str | None:
    holders = (site.settings, *mapping(site.settings, "languages").values())
    words = [mapping(each, "pagination").get("path") or mapping(each).get("paginatepath") for each in holders]
    folder, number = posixpath.split(url)
    is_pager = number.isdigit() and posixpath.basename(folder) in ("page", *words)
    return "it may be a further page of a list" if is_pager else None


def _why_a_term(view: SiteView, url: str) -> str | None:
    site = view.site
    stated = mapping(site.settings, "permalinks")
    for taxonomy in taxonomies(site):
        patterns = (each.get(taxonomy) for each in (stated, mapping(stated, "term"), mapping(stated, "taxonomy")))
        is_moved = any(urls.fits(site, pattern, url) for pattern in map(text_setting, patterns) if pattern)
        if (is_moved or is_within(without_language(site, url), taxonomy)) and may_be_term(view, taxonomy, url):
            return f"it may be a page of the taxonomy `{taxonomy}`"
    return None


def may_be_term(view: SiteView, taxonomy: str, url: str) -> bool:
    """Whether a URL may end in a term of a taxonomy. Only the terms of tags and categories are known."""
    name = skeleton(posixpath.basename(url))
    return taxonomy not in USUAL_TAXONOMIES or name in _terms(view.project, view, taxonomy)


@query
def _terms(project: Project, view: SiteView, taxonomy: str) -> frozenset[str]:
    """The skeleton of each part of each term."""
    stated = (view.front_matter(path).get(taxonomy) for path in view.pages())
    terms = [str(term) for each in stated if each for term in as_list(each)]
    return frozenset(skeleton(urls.urlized(view.site, part)) for term in terms for part in term.split("/"))


def _why_a_file(view: SiteView, url: str) -> str | None:
    """Why a file that is no page may be there."""
    project, site = view.project, view.site
    if url.endswith(("/", *site.suffixes)) or not posixpath.splitext(url)[1]:
        return None
    for folder in folders_above(posixpath.dirname(url)):
        page = view.routes().get(f"{folder}/index.html".lstrip("/")) or view.routes().get(f"{folder}.html")
        is_bundle = page and posixpath.basename(page).startswith(("index.", "_index."))
        if page and is_bundle and project.kind(posixpath.join(posixpath.dirname(page), relative_to(url, folder))):
            return f"it is a resource of `{page}`"
    home = site.settings["home"]
    for source, target, _ in (*mounts_of(site.settings, home, "assets"), *mounts_of(site.settings, home, "static")):
        if source is None or view.may_supply(source):
            if is_within(url, target):
                return "a mount from outside the repository may supply it"
        elif is_within(url, target) and project.kind(posixpath.join(source, relative_to(url, target))):
            return "a template may publish it from the site's assets"
    is_beside_pages = posixpath.dirname(url) and view.serves(url.partition("/")[0])
    absent = [theme.name for theme in themes_of(project, site.settings, home) if theme.folder is None]
    return f"the theme `{absent[0]}` may supply it" if absent and not is_beside_pages else None


@query
def _why_moved_unseen(project: Project, view: SiteView) -> str | None:
    """Which front matter may move pages in a way that isn't modelled."""
    for path in view.pages():
        if moves_pages(view.front_matter(path).get("cascade")):
            return f"the `cascade` of `{path}` moves pages"
    return None


def moves_pages(cascade: Any) -> bool:
    """Whether a `cascade` hands down, at any depth, a key that changes where a page is served."""
    keys = (str(key).lower() for values in mappings_in(cascade) for key in values)
    return any(key in ("url", "slug", "aliases") for key in keys)
