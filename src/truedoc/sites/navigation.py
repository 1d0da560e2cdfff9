"""The entries of toctrees and of the navigation in a site's settings."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from truedoc.document.claims import Include
from truedoc.document.model import Document
from truedoc.document.page import SettingString, Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.queries.project import Project
from truedoc.sites.assembly import including_pages, is_built, site_pages
from truedoc.sites.destinations import on_site
from truedoc.sites.labels import document_name, find_document, is_summary_stub
from truedoc.sites.nearby import absent_file, respelled
from truedoc.sites.routes import find_route
from truedoc.sites.site_links import mkdocs_stand_in
from truedoc.sites.tooling import why_absent
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import Written, mapping, repository_path
from truedoc.text.paths import glob_pattern
from truedoc.text.regex import regex

_NOT_A_FILE = regex(r"^[a-zA-Z][\w+.-]*:|^/|[*|{]|^\.\.\.|^!|^#")


def resolve_toctree_entry(project: Project, document: Document, include: Include) -> Lookup[str]:
    """In `Missing`, the candidate is the entry as it should be written."""
    site, entry = document.page.site, include.target.text
    if site is None or site.generator != "sphinx" or document.owner or "{" in entry:
        return Unknown("no known Sphinx site builds this entry")
    name = next((entry.removesuffix(suffix) for suffix in site.suffixes if entry.endswith(suffix)), entry)
    find = _glob if "glob" in include.options and re.search(r"[*?\[]", entry) else find_document
    answer = find(project, site, document.path, name)
    if isinstance(answer, Found):
        return answer
    hosts = including_pages(project, document.path)
    if not hosts and not is_built(site, document.path):
        return Unknown("the site doesn't build this file")
    answers = [find(project, site, host, name) for host in hosts]
    return next((each for each in answers if not isinstance(each, Missing)), answer)


def _glob(project: Project, site: Site, host: str, pattern: str) -> Lookup[str]:
    whole = (
        repository_path(site.root if pattern.startswith("/") else posixpath.dirname(host), pattern.lstrip("/")) or ""
    )
    matcher = glob_pattern(whole)
    for path in site_pages(project, site):
        if matcher.match(posixpath.join(site.root, document_name(site, path))):
            return Found(path)
    sample = re.sub(r"[*?]+", "x", whole)
    folder = posixpath.dirname(sample)
    if (
        why_absent(project, site, f"{sample}.rst")
        or is_summary_stub(project, site, sample)
        or project.real_path(folder) != folder
    ):
        return Unknown(f"the build may supply pages for `{pattern}`")
    return Missing(f"no document matches `{pattern}`", pattern)


def navigation_entries(project: Project, site: Site) -> Iterator[tuple[SettingString, Lookup[str]]]:
    """Each page that the site's settings list. In `Missing`, the candidate is the entry as it should be written."""
    if site.generator == "mkdocs":
        for entry in site.strings.get("nav", ()):
            if not _NOT_A_FILE.search(entry.value):
                yield entry, _mkdocs_entry(project, site, entry.value.partition("#")[0])
    elif site.generator == "doc-builder":
        for text in _values_of(yaml_file(project, site.config), ("local",)):
            yield _entry(text), _file(project, site, str(text), (".md", ".mdx", ".rst", ".ipynb"))
    elif site.generator == "jekyll":
        yield from _jekyll_entries(project, site)
    elif site.generator == "sphinx" and "sphinx_external_toc" in site.extensions:
        for text in _values_of(yaml_file(project, posixpath.join(site.root, "_toc.yml")), ("root", "file")):
            name = next((text.removesuffix(suffix) for suffix in site.suffixes if text.endswith(suffix)), str(text))
            yield _entry(text), find_document(project, site, posixpath.join(site.root, "_toc.yml"), name)
    elif site.generator == "quarto":
        for entry in (*site.strings.get("website", ()), *site.strings.get("book", ())):
            if (
                entry.value.endswith(tuple(site.suffixes))
                and " " not in entry.value
                and not _NOT_A_FILE.search(entry.value)
            ):
                yield entry, _file(project, site, entry.value, ("",))


def _values_of(tree: Any, keys: tuple[str, ...]) -> list[Written]:
    """The strings under these keys, at any depth of a YAML file."""
    found: list[Written] = []
    pending, seen = [tree], set()
    for item in pending:
        if isinstance(item, (list, dict)) and id(item) not in seen:
            seen.add(id(item))
            pending += item.values() if isinstance(item, dict) else item
            found += [value for key, value in mapping(item).items() if key in keys and isinstance(value, Written)]
    return found


def _entry(text: Written) -> SettingString:
    return SettingString(str(text), text.location)


def _jekyll_entries(project: Project, site: Site) -> Iterator[tuple[SettingString, Lookup[str]]]:
    """Those of `_data/navigation.yml`, where Jekyll's manual and most themes keep the menu."""
    for text in _values_of(yaml_file(project, posixpath.join(site.root, "_data/navigation.yml")), ("url", "link")):
        if text.startswith("/") and not text.startswith("//"):
            answer = on_site(project, site, re.split("[?#]", text)[0][1:], "")
            if isinstance(answer, Missing):
                yield _entry(text), Missing(answer.evidence, str(text), tuple(f"/{url}" for url in answer.candidates))
            else:
                yield _entry(text), Found(answer.value.path) if isinstance(answer, Found) else answer


def _mkdocs_entry(project: Project, site: Site, entry: str) -> Lookup[str]:
    answer = _file(project, site, entry, ("",))
    if isinstance(answer, Missing):
        if (
            mkdocs_stand_in(project, site, posixpath.join(site.root, entry))
            or find_route(project, site, entry) is not None
        ):
            return Found(entry)
        if not entry.endswith((*site.suffixes, ".ipynb", ".py")):
            return Unknown(f"`{entry}` is a URL, not a source file")
    return answer


def _file(project: Project, site: Site, entry: str, suffixes: tuple[str, ...]) -> Lookup[str]:
    stem = repository_path(site.root, entry)
    if stem is None:
        return Unknown("it leads out of the repository")
    if found := next(filter(project.kind, (stem + suffix for suffix in suffixes)), None):
        return Found(found)
    answer = absent_file(project, site, stem + suffixes[0])
    if isinstance(answer, Unknown):
        return answer
    meant = (respelled(entry + suffixes[0], answer.name, path).removesuffix(suffixes[0]) for path in answer.candidates)
    return Missing(answer.evidence, entry, tuple(filter(None, meant)))
