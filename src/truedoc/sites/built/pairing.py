"""Which site `--site` is a build of, and which HTML file each source became."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.discovery.sites import all_sites
from truedoc.document.page import Site
from truedoc.queries.project import BUILT_SITE, Project, query
from truedoc.sites.assembly import is_built, site_pages
from truedoc.sites.routes import built_paths

_MARKS = {"sphinx": ("searchindex.js", ".buildinfo", "_static"), "mkdocs": ("sitemap.xml.gz", "404.html", "search")}


class Build(NamedTuple):
    site: Site
    top: str
    """The folder of its front page, under `BUILT_SITE`."""
    pages: dict[str, str]
    """Each source, with its HTML file."""


@query
def the_build(project: Project) -> Build | None:
    """The Sphinx or MkDocs site that has most pages there. `_build` serves for `_build/html`."""
    tops = [BUILT_SITE]
    if project.kind(f"{BUILT_SITE}/index.html") is None:
        tops += [f"{BUILT_SITE}/{name}" for name in project.listing(BUILT_SITE)]
    sites = [site for site in all_sites(project) if site.generator in _MARKS]
    builds = [_paired(project, site, top) for top in tops if project.kind(top) == "folder" for site in sites]

    def fit(build: Build) -> tuple[int, int]:
        return len(build.pages), sum(bool(project.kind(f"{build.top}/{name}")) for name in _MARKS[build.site.generator])

    return max((build for build in builds if build.pages), key=fit, default=None)


def _paired(project: Project, site: Site, top: str) -> Build:
    pages: dict[str, str] = {}
    for source in site_pages(project, site):
        for path in built_paths(project, site, source) if is_built(site, source) else ():
            # `--no-directory-urls` overrides the settings.
            for spelling in (path, path.replace("/index.html", ".html")):
                if project.kind(f"{top}/{spelling}") == "file":
                    pages.setdefault(source, f"{top}/{spelling}")
    return Build(site, top, pages)
