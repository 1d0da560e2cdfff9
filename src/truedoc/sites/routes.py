"""Where each file of a site is served."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from truedoc.discovery.sites import site_at
from truedoc.document.page import Site
from truedoc.generators.base.model import FIRST_HEADING
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, stored_query
from truedoc.sites.assembly import built_pages, site_definitions
from truedoc.sites.targets import definitions, is_mdx, routing_of
from truedoc.syntax.values import mapping, strings
from truedoc.text.paths import relative_to

ELSEWHERE = ""
"""In place of a source: the URL redirects, or the generator makes its page."""


def built_paths(project: Project, site: Site, path: str) -> list[str]:
    """A page's file in the built site, from its top; several where that depends on how or when it is built."""
    return generator_of(site).built_paths(site, path, partial(_routing, project))


def _routing(project: Project, path: str) -> dict[str, Any]:
    """What `FrontMatter` gives for a page. No site of MDX makes a URL from a heading."""
    if is_mdx(project, path):
        return routing_of(project, path)
    defined = definitions(project, path)
    if defined.titles and defined.titles[0].level == 1:
        return mapping(defined.routing) | {FIRST_HEADING: defined.titles[0].written}
    return mapping(defined.routing)


def site_routes(project: Project, site: Site) -> dict[str, str]:
    """Each file of the built site, with its source."""
    return _site_routes(project, site.root)


@stored_query
def _site_routes(project: Project, root: str) -> dict[str, str]:
    site = site_at(project, root)
    generator = generator_of(site)
    routes = dict.fromkeys([*_old_files(project, site), *generator.sourceless_files(project, site)], ELSEWHERE)
    routes |= generator.static_files(project, site)
    built = {path: built_paths(project, site, path) for path in built_pages(project, site)}
    # A page's first file goes before another page's later one, as a translation does before its stand-in.
    first = {files[0]: path for path, files in built.items() if files}
    later = {file: path for path, files in built.items() for file in files[1:] if file not in first}
    return routes | first | later


def _old_files(project: Project, site: Site) -> Iterator[str]:
    """The redirects that pages list in their front matter."""
    keys = generator_of(site).redirect_keys
    if not keys:
        return
    for path, defined in site_definitions(project, site).items():
        folder = posixpath.dirname(relative_to(path, site.root))
        listed = next(filter(None, map(mapping(defined.routing).get, keys)), None)
        for url in strings(listed):
            yield from generator_of(site).redirected_files(folder, url)


def find_route(project: Project, site: Site, url: str) -> str | None:
    """The source of what a web server gives for a path from the site's top."""
    return served_from(site, site_routes(project, site), url)


def served_from(site: Site, routes: Mapping[str, str], url: str) -> str | None:
    """What `routes` holds for the file that a web server gives for a path from the site's top."""
    folder = f"{url.rstrip('/')}/index.html".lstrip("/")
    tried = [folder] if url.endswith("/") or not url else [url, folder, f"{url}.html"]
    tried += generator_of(site).fallback_files(url)
    return next((routes[each] for each in tried if each in routes), None)
