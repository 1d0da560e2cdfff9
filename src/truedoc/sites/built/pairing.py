"""Which site `--site` is a build of, and which HTML file each source became."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.discovery.sites import all_sites
from truedoc.document.page import Site
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import BUILT_SITE, Project, query
from truedoc.sites.assembly import built_pages
from truedoc.sites.routes import built_paths


class Build(NamedTuple):
    site: Site
    top: str
    """The folder of its front page, under `BUILT_SITE`."""
    pages: dict[str, str]
    """Each source, with its HTML file."""


@query
def the_build(project: Project) -> Build | None:
    """The site with most pages there, and then with most `build_marks`. `_build` serves for `_build/html`."""
    tops = [BUILT_SITE]
    if project.kind(f"{BUILT_SITE}/index.html") is None:
        tops += [f"{BUILT_SITE}/{name}" for name in project.listing(BUILT_SITE)]
    sites = [site for site in all_sites(project) if generator_of(site).build_marks]
    builds = [_paired(project, site, top) for top in tops if project.kind(top) == "folder" for site in sites]

    def fit(build: Build) -> tuple[int, int]:
        marks = [name for name in generator_of(build.site).build_marks if project.kind(f"{build.top}/{name}")]
        return len(build.pages), len(marks)

    return max((build for build in builds if build.pages), key=fit, default=None)


def _paired(project: Project, site: Site, top: str) -> Build:
    pages: dict[str, str] = {}
    for source in built_pages(project, site):
        for path in built_paths(project, site, source):
            # `--no-directory-urls` overrides the settings.
            for spelling in (path, path.replace("/index.html", ".html")):
                if project.kind(f"{top}/{spelling}") == "file":
                    pages.setdefault(source, f"{top}/{spelling}")
    return Build(site, top, pages)
