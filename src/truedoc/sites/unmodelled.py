"""Recognises the sites of mdBook, docsify, VuePress, Nextra, GitBook and Fern, whose routes truedoc doesn't model."""

from __future__ import annotations

import posixpath
from typing import NamedTuple

from truedoc.generators.base.files import text_of
from truedoc.queries.project import Project, query
from truedoc.syntax.settings_files import toml_file, yaml_file
from truedoc.syntax.values import mapping, repository_path
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_NEXT_SETTINGS = regex(r"next\.config\.\w+")
_NEXT_FOLDERS = ("pages", "content", "app", "src/pages", "src/content", "src/app")
_LOADS_FROM_ELSEWHERE = regex(r"\bbasePath\b|\$1|\broutes\s*:")


class UnmodelledSite(NamedTuple):
    sign: str
    """The file or folder that shows it."""
    folder: str
    """That of its pages."""
    has_links_from_top: bool = False
    """A relative link may be from the site's folder, rather than from its page's."""
    owns_root_links: bool = False
    names_pages_by_file: bool = True
    """The last part of a page's URL is the name of its file or folder, unless the page itself states another."""
    has_all_its_pages: bool = True
    """Its settings load no pages from another place."""


def unmodelled_site(project: Project, path: str) -> UnmodelledSite | None:
    """The site in whose folder a page lies."""
    folder = path
    while folder:
        folder = posixpath.dirname(folder)
        if site := next((each for each in _sites_in(project, folder) if is_within(path, each.folder)), None):
            return site
    return None


@query
def _sites_in(project: Project, folder: str) -> list[UnmodelledSite]:
    paths = {name: posixpath.join(folder, name) for name in project.listing(folder)}
    found = []
    if book := paths.get("book.toml"):
        found.append(UnmodelledSite(book, _stated(folder, mapping(toml_file(project, book), "book").get("src", "src"))))
    if "$docsify" in (page := text_of(project, paths.get("index.html"))) or "docsify.min.js" in page:
        is_whole = not _LOADS_FROM_ELSEWHERE.search(page)
        site = UnmodelledSite(paths["index.html"], folder, has_links_from_top=True, owns_root_links=True)
        found.append(site._replace(has_all_its_pages=is_whole))
    if ".vuepress" in paths:
        found.append(UnmodelledSite(paths[".vuepress"], folder, owns_root_links=True))
    for name in filter(_NEXT_SETTINGS.fullmatch, paths):
        if "nextra" in text_of(project, paths[name]):
            tops = (posixpath.join(folder, each) for each in _NEXT_FOLDERS)
            found += [UnmodelledSite(paths[name], top, owns_root_links=True) for top in tops]
    if settings := paths.get(".gitbook.yaml") or paths.get(".gitbook.yml"):
        found.append(UnmodelledSite(settings, _stated(folder, mapping(yaml_file(project, settings)).get("root"))))
    elif "SUMMARY.md" in paths and (sign := paths.get(".gitbook") or paths.get("book.json")):
        found.append(UnmodelledSite(sign, folder))
    if fern := paths.get("fern.config.json"):
        found.append(UnmodelledSite(fern, folder, has_links_from_top=True, names_pages_by_file=False))
    return found


def _stated(folder: str, value: object) -> str:
    path = repository_path(folder, value) if isinstance(value, str) else None
    return folder if path is None else path
