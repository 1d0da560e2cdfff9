"""Which site `--site` is a build of, and which HTML file each source became."""

from __future__ import annotations

import posixpath
import re
from typing import Generic, NamedTuple, TypeVar

from truedoc.discovery.pages import page_at
from truedoc.discovery.sites import all_sites
from truedoc.document.page import Site
from truedoc.generators.base.files import page_name
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import BUILT_SITE, Project, query
from truedoc.sites.assembly import built_pages
from truedoc.sites.built.currency import is_built_from
from truedoc.sites.routes import built_paths
from truedoc.text.paths import relative_to

SiteOrNone_co = TypeVar("SiteOrNone_co", bound=Site | None, covariant=True)

_PAGE_SUFFIXES = (".md", ".mdx", ".markdown", ".rst", ".qmd")
_MOST_NAMESAKES = 5
_DEEPEST_FOLDER = 20


class Build(NamedTuple, Generic[SiteOrNone_co]):
    site: SiteOrNone_co
    """None stands for the pages of a generator that truedoc doesn't know."""
    top: str
    """The folder of its front page, under `BUILT_SITE`."""
    pages: dict[str, str]
    """Each source, with its HTML file."""
    is_whole: bool = True
    """It has a file for every page that the site is known to build."""


AnyBuild = Build[Site | None]


@query
def the_build(project: Project) -> Build[Site] | None:
    """The site with most pages there, and then with most `build_marks`. `_build` serves for `_build/html`."""
    sites = [site for site in all_sites(project) if generator_of(site).build_marks]
    builds = [_paired(project, site, top) for top in _tops(project) for site in sites]

    def fit(build: Build[Site]) -> tuple[int, int]:
        marks = [name for name in generator_of(build.site).build_marks if project.kind(f"{build.top}/{name}")]
        return len(build.pages), len(marks)

    return max((build for build in builds if build.pages), key=fit, default=None)


@query
def build_of(project: Project, site: Site | None) -> AnyBuild | None:
    """What `--site` holds of any site, or of the pages of none. None where it holds no page of theirs."""
    marked = the_build(project)
    if site is not None and generator_of(site).build_marks:
        return marked if marked and marked.site.config == site.config else None
    builds = [_paired(project, site, top) if site else _paired_by_text(project, top) for top in _tops(project)]
    return max((build for build in builds if build.pages), key=lambda build: len(build.pages), default=None)


def _tops(project: Project) -> list[str]:
    tops = [BUILT_SITE]
    if project.kind(f"{BUILT_SITE}/index.html") is None:
        tops += [f"{BUILT_SITE}/{name}" for name in project.listing(BUILT_SITE)]
    return [top for top in tops if project.kind(top) == "folder"]


def _paired(project: Project, site: Site, top: str) -> Build[Site]:
    pages: dict[str, str] = {}
    is_whole = True
    for source in built_pages(project, site):
        paths = built_paths(project, site, source)
        # `--no-directory-urls` overrides the settings.
        spellings = (f"{top}/{each}" for path in paths for each in (path, path.replace("/index.html", ".html")))
        if found := next((each for each in spellings if project.kind(each) == "file"), None):
            pages[source] = found
        elif paths:
            is_whole = False
    return Build(site, top, pages, is_whole)


def _paired_by_text(project: Project, top: str) -> Build[None]:
    """Pairs each page of no known site with an HTML file that is named like it and holds its text.

    The files at the repository's top are read there, whatever else shows them.
    """
    pages: dict[str, str] = {}
    for source in (path for path in project.files() if path.endswith(_PAGE_SUFFIXES) and "/" in path):
        page = page_at(project, source)
        if page is None or page.site is not None:
            continue
        alike = (path for path in _named_like(project, top, source) if is_built_from(project, source, path))
        if found := next(alike, None):
            pages[source] = found
    return Build(None, top, pages)


def _named_like(project: Project, top: str, source: str) -> list[str]:
    """The likeliest HTML files for a source: those whose paths end most like its own."""
    stem = re.sub(r"(?i)(?<=/)(?:readme|_index)$", "index", posixpath.splitext(source)[0])
    parts = _parts(f"{stem}.html")
    paths = pages_by_name(project, top).get(parts[-1], []) + ([f"{top}/index.html"] if stem.endswith("/index") else [])

    def unlikeness(path: str) -> tuple[int, int]:
        built = _parts(relative_to(path, top))
        return -len(posixpath.commonprefix([parts[::-1], built[::-1]])), len(built)

    return sorted(paths, key=unlikeness)[:_MOST_NAMESAKES]


def _parts(path: str) -> list[str]:
    """The names on a page's path, as generators tend to leave them: `Guide/02-Till.html` is `guide`, `till`."""
    return [re.sub(r"^\d+[-_.]", "", name).replace(" ", "-") for name in page_name(path).lower().split("/")]


def last_name(path: str) -> str:
    """The key of `pages_by_name` for an HTML file."""
    return _parts(path)[-1]


@query
def pages_by_name(project: Project, top: str) -> dict[str, list[str]]:
    """The HTML files of a build, by the last name on their URL's path."""
    named: dict[str, list[str]] = {}
    folders = [top]
    for folder in folders:
        for path in (f"{folder}/{name}" for name in project.listing(folder)):
            if path.endswith(".html"):
                named.setdefault(last_name(relative_to(path, top)), []).append(path)
            elif path.count("/") < _DEEPEST_FOLDER and project.kind(path) == "folder":
                folders.append(path)
    return named
