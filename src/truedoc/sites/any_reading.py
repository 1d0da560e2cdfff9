"""Follows a link on an unmodelled site in every way that a generator might. It is dead only if none of them holds."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from truedoc.discovery.file_names import first_missing
from truedoc.evidence.lookup import Missing, Unknown
from truedoc.generators.base.files import files_under
from truedoc.generators.base.slugs import gist, skeleton, unnumbered
from truedoc.generators.base.view import Answer
from truedoc.queries.project import Project, query, text_of
from truedoc.sites.destinations import in_repository
from truedoc.sites.unmodelled import UnmodelledSite, build_words, is_included
from truedoc.syntax.values import repository_path
from truedoc.text.regex import regex

_SOURCES = (".md", ".mdx")
_PAGE_ENDING = regex(r"\.(?:mdx?|html|[jt]sx|js|vue)$|/$")
_LANGUAGE_ENDING = regex(r"\.[a-z]{2}(?:-[A-Z]{2})?$")
_INDEXES = ("index", "readme")
_MADE_BY_BUILDS = frozenset({"print", "toc", "404", "search", "sitemap", "llms", "llms-full", "feed", "rss", "robots"})
_WORD = regex(r"[\w-]+")
_STATED_URL = regex(r"(?m)^(?:permalink|slug|redirect\w*):.*(?:\n[ \t]*-.*)*")
_WRITES_ANCHORS = regex(r"\{\{|\{%|<[A-Z]|<<<|:include|@include|@\[|(?m:^import )")


def under_any_reading(project: Project, site: UnmodelledSite, host: str, path: str) -> Answer:
    """Where a link leads whose path names no file as GitHub reads it. It is never `Found`."""
    is_from_top = path.startswith("/") or site.has_links_from_top
    written = repository_path(site.folder if is_from_top else posixpath.dirname(host), path.lstrip("/"))
    missing = in_repository(project, None, written, "")
    if path.startswith(("@", "~")):
        return Unknown("the path starts with an alias")
    if not isinstance(missing, Missing) or any(_is_there(project, each) for each in _readings(site, host, path)):
        return Unknown(f"going by `{site.sign}`, the link may hold on the site")
    if is_included(project, site, host):
        return Unknown("the path is from whichever page includes this file")
    if site.has_a_made_index and missing.name == posixpath.join(site.folder, "index.md"):
        return Unknown(f"going by `{site.sign}`, the first page is the index too")
    doubt = _why_it_may_hold(project, site, path, missing.name)
    if doubt and not (path.endswith(_SOURCES) and not path.startswith("/")):
        return Unknown(doubt)
    return missing.opened_to(doubt)


def _readings(site: UnmodelledSite, host: str, path: str) -> Iterator[str]:
    """Each path of the repository that the link may stand for."""
    starts = [posixpath.dirname(host)]
    if not path.endswith(_SOURCES):
        starts.append(posixpath.splitext(host)[0])  # The page may be served as a folder.
    if path.startswith("/") or site.has_links_from_top:
        starts += [host[: each.start()] for each in re.finditer("/|^", host)]
    paths = [path.lstrip("/")]
    if path.startswith("/"):
        paths.append(paths[0].partition("/")[2] or paths[0])  # Its first folder may be the site's base.
    found = (repository_path(start, each) for start in starts for each in paths)
    return (each for each in found if each is not None)


def _is_there(project: Project, path: str) -> bool:
    """Whether a file or folder is there under this name with any ending, and with `README` for `index`."""
    folder, name = posixpath.split(_PAGE_ENDING.sub("", path))
    listed = [_PAGE_ENDING.sub("", each) for each in project.listing(folder)]
    if name.lower() in _INDEXES:
        return any(each.lower() in _INDEXES for each in listed)
    return not path or name in listed or name in (_LANGUAGE_ENDING.sub("", each) for each in listed)


def _why_it_may_hold(project: Project, site: UnmodelledSite, path: str, absent: str) -> str | None:
    """Why the site may serve a link for which no reading finds a file."""
    name = _PAGE_ENDING.sub("", posixpath.basename(absent))
    gap = posixpath.splitext(posixpath.basename(first_missing(project, absent)))[0]
    if not site.has_all_its_pages:
        return f"`{site.sign}` loads pages from elsewhere"
    if gap in build_words(project, site) and gap.lower() not in _INDEXES:
        return f"the site's build names `{gap}`, so it may supply it"
    if path.endswith(_SOURCES):
        return None
    is_page = posixpath.splitext(absent)[1] in ("", ".html")
    if posixpath.splitext(name)[0] in _MADE_BY_BUILDS or name in _INDEXES or (is_page and not site.names_pages_by_file):
        return f"going by `{site.sign}`, the build may make this page"
    if skeleton(name) in _names(project, site):
        return f"going by `{site.sign}`, the site may serve a file of this name there"
    if path.startswith("/") and not site.owns_root_links:
        return "it may lead to another part of the host"
    if is_page and project.kind(posixpath.dirname(absent)) != "folder" and "/" in absent:
        return "another tool may publish that folder with the site"
    if is_page and path.startswith("/") and posixpath.dirname(absent) == site.folder and path.endswith("/"):
        return "a theme may publish that folder with the site"
    templates = (each for each in project.listing(posixpath.dirname(absent)) if each.startswith("["))
    return next((f"`{each}` may make this page" for each in templates), None)


@query
def _names(project: Project, site: UnmodelledSite) -> frozenset[str]:
    """The skeleton of each name that a file or folder near the site has, or that a page states for its URL."""
    paths = files_under(project, posixpath.dirname(site.sign))
    names = {_PAGE_ENDING.sub("", part) for path in paths for part in path.split("/")}
    names |= {re.sub(r"^\d+\W+", "", name) for name in names}
    for path in paths:
        if path.endswith(_SOURCES):
            names.update(_WORD.findall(" ".join(_STATED_URL.findall(text_of(project, path)))))
    return frozenset(map(skeleton, names))


def may_have_anchor(project: Project, site: UnmodelledSite, path: str, fragment: str) -> bool:
    """Whether any generator could give a page this id: its words are in a heading or a tag, or markup writes ids."""
    text = text_of(project, path)
    is_made_up = fragment.startswith(("fn", "footnote", "user-content"))
    if is_made_up or _WRITES_ANCHORS.search(text):
        return True
    shown = re.sub(r"\]\([^()\n]*\)", "", text)
    return gist(unnumbered(fragment)) in gist(shown) or is_included(project, site, path)
