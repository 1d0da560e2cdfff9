"""A file's place in the tree of content, by which Hugo knows a page whatever its URL."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.document.page import Site
from truedoc.generators.base.config import text_setting
from truedoc.generators.base.files import files_under
from truedoc.generators.hugo.mounts import Mount
from truedoc.queries.project import Project, query
from truedoc.syntax.values import mapping
from truedoc.text.paths import folders_above, is_within, relative_to

MARKDOWN = (".md", ".markdown", ".mdown")
CONTENT = (*MARKDOWN, ".html", ".htm", ".adoc", ".asciidoc", ".ad", ".org", ".pandoc", ".pdc", ".rst")


class Place(NamedTuple):
    language: str
    path: str
    """`docs/pay` for `docs/pay.md`, `docs/pay/index.md` and `docs/pay/_index.de.md` alike, in its own letter case."""
    kind: Literal["page", "bundle", "section", "resource"]

    @property
    def folder(self) -> str:
        """The folder in which its file lies."""
        return self.path if self.kind in {"bundle", "section"} else posixpath.dirname(self.path)


def content_mounts(site: Site) -> list[Mount]:
    return [Mount(*each) for each in site.settings["content"]]


def default_language(site: Site) -> str:
    return text_setting(site.settings.get("defaultcontentlanguage"), "en").lower()


def languages_of(site: Site) -> list[str]:
    """The codes of the site's languages, the default one first."""
    return [default_language(site), *mapping(site.settings, "languages")]


def without_language(site: Site, url: str) -> str:
    """`docs/pay` for `de/docs/pay`, where `de` is one of the site's languages."""
    first, _, rest = url.partition("/")
    return rest if first in languages_of(site) else url


def place_of(site: Site, path: str) -> Place | None:
    """None where the file is no content, or Hugo skips it."""
    mounts = (each for each in content_mounts(site) if each.source is not None and is_within(path, each.source))
    mount = max(mounts, key=lambda each: len(each.source or ""), default=None)
    if mount is None or posixpath.basename(path).startswith((".", "#")):
        return None
    inner = posixpath.join(mount.target, relative_to(path, mount.source or "")).rstrip("/")
    language = mount.language or default_language(site)
    name, suffix = posixpath.splitext(inner)
    stem, code = posixpath.splitext(name)
    if code[1:].lower() in languages_of(site):
        name, language = stem, code[1:].lower()
    folder, base = posixpath.split(name)
    bundle = bundle_around(site, path)
    if suffix not in CONTENT or (bundle and (base != "index" or bundle != posixpath.dirname(path))):
        return Place(language, inner, "resource")
    if base == "_index" or name == "index":
        return Place(language, folder, "section")
    return Place(language, folder, "bundle") if base == "index" else Place(language, name, "page")


def bundle_around(site: Site, path: str) -> str | None:
    """The outermost folder with an `index.md` that holds a file. All else in there is a resource of that page."""
    above = reversed(folders_above(posixpath.dirname(path)))
    return next((folder for folder in above if folder in site.settings["bundles"]), None)


def folders_with(project: Project, mounts: list[Mount], stem: str) -> dict[str, None]:
    """The folders, but for the top of the content, that have a page of this name in any language."""
    folders: dict[str, None] = {}
    for mount, path in _files(project, mounts):
        folder, name = posixpath.split(path)
        if name.startswith(f"{stem}.") and name.endswith(CONTENT) and (folder != mount.source or mount.target):
            folders[folder] = None
    return folders


def _files(project: Project, mounts: list[Mount]) -> Iterator[tuple[Mount, str]]:
    for mount in mounts:
        if mount.source is not None:
            is_file = project.kind(mount.source) == "file"
            yield from ((mount, path) for path in ([mount.source] if is_file else files_under(project, mount.source)))


@query
def places(project: Project, site: Site) -> dict[str, Place]:
    """Each file of the site's content, with its place."""
    found = ((path, place_of(site, path)) for _, path in _files(project, content_mounts(site)))
    return {path: place for path, place in found if place}


def listings(project: Project, site: Site) -> set[Place]:
    """The pages that need no file: the top, each folder right under it that holds a page, and the taxonomies."""
    pages = [place for place in places(project, site).values() if place.kind != "resource"]
    tops = {(language, name) for language in languages_of(site) for name in ("", *taxonomies(site))}
    tops |= {(place.language, place.path.partition("/")[0]) for place in pages if "/" in place.path}
    return {Place(language, name, "section") for language, name in tops}


def taxonomies(site: Site) -> list[str]:
    """Their plural names."""
    if "taxonomies" not in site.settings:
        return ["tags", "categories"]
    return [name.lower() for name in mapping(site.settings, "taxonomies").values() if isinstance(name, str) and name]
