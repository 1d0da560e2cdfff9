"""Recognises the sites of mdBook, docsify, VuePress, Nextra, GitBook and Fern, whose routes truedoc doesn't model."""

from __future__ import annotations

import posixpath
from typing import NamedTuple

from truedoc.generators.base.effects import WRITES_FILES
from truedoc.generators.base.files import files_under
from truedoc.queries.project import Project, query, text_of
from truedoc.sites.tooling import COPIES_OR_WRITES
from truedoc.syntax.settings_files import toml_file, yaml_file
from truedoc.syntax.values import mapping, repository_path
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_NEXT_SETTINGS = regex(r"next\.config\.\w+")
_NEXT_FOLDERS = ("pages", "content", "app", "src/pages", "src/content", "src/app")
_LOADS_FROM_ELSEWHERE = regex(r"\bbasePath\b|\$1|\broutes\s*:")
_STEERS_A_BUILD = regex(r"(?i).*\.(?:ya?ml|toml|json|sh|py|[cm]?[jt]sx?|html)|makefile|justfile|_redirects")
_REDIRECTS = regex(r"(?i)redirect|rewrites|\balias\b|additionalPages|createPage|/[^\s/]*+ ++/\S*+ ++30[12]")
_LISTS_README = regex(r"(?m)^[*-] \[[^\n\]]*+\]\((?:\./)?README\.md\)")
_WORD = regex(r"[\w-]+")
_INCLUDES = regex(r"(?m)^(?=import |.*?(?:[#@:]include\b|\{% include|<Markdown )).*")
_PAGE_NAME = regex(r"(?<![\w.-])[\w.-]+?\.mdx?\b")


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
    has_a_made_index: bool = False
    """The build serves its first page as `index.html` too."""
    expands_includes: bool = False
    """`{{#include till.py}}` pulls in a file."""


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
        found.append(_book(project, book))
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
    elif "SUMMARY.md" in paths and _is_bare_gitbook(project, folder):
        found.append(UnmodelledSite(paths["SUMMARY.md"], folder))
    if fern := paths.get("fern.config.json"):
        found.append(UnmodelledSite(fern, folder, has_links_from_top=True, names_pages_by_file=False))
    return found


def _is_bare_gitbook(project: Project, folder: str) -> bool:
    """GitBook needs no settings, only a table of contents that starts at the README. mdBook has such a table too."""
    if any("book.toml" in project.listing(each) for each in (folder, posixpath.dirname(folder))):
        return False
    return _LISTS_README.search(text_of(project, posixpath.join(folder, "SUMMARY.md"))) is not None


def _book(project: Project, config: str) -> UnmodelledSite:
    stated = toml_file(project, config)
    folder = _stated(posixpath.dirname(config), mapping(stated, "book").get("src", "src"))
    has_defaults = stated is not None and mapping(stated, "build").get("use-default-preprocessors") is not False
    expands_includes = has_defaults or "links" in mapping(stated, "preprocessor")
    return UnmodelledSite(config, folder, has_a_made_index=True, expands_includes=expands_includes)


def _stated(folder: str, value: object) -> str:
    path = repository_path(folder, value) if isinstance(value, str) else None
    return folder if path is None else path


@query
def build_words(project: Project, site: UnmodelledSite) -> frozenset[str]:
    """The words with which the settings, scripts and workflows around a site may write or redirect a page."""
    home = posixpath.dirname(site.sign)
    folders = {"", "scripts", ".github/workflows", home, posixpath.join(home, "scripts"), site.sign}
    paths = (posixpath.join(folder, name) for folder in folders for name in project.listing(folder))
    steering = (path for path in paths if _STEERS_A_BUILD.fullmatch(posixpath.basename(path)))
    words: set[str] = set()
    for text in (text_of(project, path) for path in steering if "lock" not in posixpath.basename(path)):
        is_whole = WRITES_FILES.search(text) or _REDIRECTS.search(text)
        words.update(_WORD.findall(text if is_whole else "\n".join(COPIES_OR_WRITES.findall(text))))
    return frozenset(words)


def is_included(project: Project, site: UnmodelledSite, path: str) -> bool:
    """Whether a page of the site seems to pull this one in, in the syntax of any of these generators."""
    return posixpath.basename(path) in _included_names(project, site)


@query
def _included_names(project: Project, site: UnmodelledSite) -> frozenset[str]:
    """Without `README.md`, which mostly names the repository's own."""
    pages = (path for path in files_under(project, site.folder) if path.endswith((".md", ".mdx")))
    lines = (line for path in pages for line in _INCLUDES.findall(text_of(project, path)))
    return frozenset(name for line in lines for name in _PAGE_NAME.findall(line)) - {"README.md"}
