"""Reads `_quarto.yml`, with the files that add to it, into a `Site`."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from truedoc.document.page import Site
from truedoc.generators.base.config import site_from, text_setting
from truedoc.generators.base.files import files_under
from truedoc.queries.project import Project
from truedoc.syntax.pandoc_formats import stated_extensions
from truedoc.syntax.settings_files import optional_yaml, yaml_file
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.paths import FULL_URL, matches_glob, relative_to
from truedoc.text.regex import regex

NAME = "quarto"
SUFFIXES = (".qmd", ".md", ".ipynb", ".Rmd", ".rmd")

_FOLDER_FILES = ("_metadata.yml", "_metadata.yaml")
_PROFILE = regex(r"_quarto-.+\.ya?ml")
_NEVER_RENDERED = regex(r"(?:.*/)?(?:[_.].*|README\.[Rrq]?md|(?:CLAUDE|AGENTS)(?:\.local)?\.md|.*\.llms\.md)")
_IS_GLOB = regex(r"[*?\[]")
_ALWAYS_IN_A_BOOK = ("index.*", "404.*")
_EVERYTHING = "**"


def quarto_site(project: Project, config: str) -> Site:
    site = site_from(NAME, posixpath.dirname(config), config, optional_yaml(project, config))
    published = mapping(site.settings, "website") or mapping(site.settings, "book")
    # A profile may render other files, so then the lists of this one exclude nothing.
    rendered = () if why_inputs_vary(project, site) else _rendered_patterns(project, site)
    return replace(
        site,
        suffixes=dict.fromkeys(SUFFIXES[:3], "quarto"),
        extensions=_pandoc_extensions(project, site),
        excluded=rendered,
        docstrings="quarto" if "quartodoc" in site.settings else None,
        url=text_setting(published.get("site-url")) or None,
    )


def is_book(site: Site) -> bool:
    return "book" in site.settings or mapping(site.settings, "project").get("type") == "book"


def further_settings(project: Project, site: Site) -> Iterator[tuple[str, Any]]:
    """Each profile and each of the `metadata-files`, with its values; None where they can't be read."""
    return ((path, yaml_file(project, path)) for path in further_files(project, site))


def further_files(project: Project, site: Site) -> list[str]:
    home = posixpath.dirname(site.config)
    names = [*filter(_PROFILE.fullmatch, project.listing(home)), *strings(site.settings.get("metadata-files"))]
    return [path for name in names if (path := repository_path(home, name))]


def folder_files(project: Project, site: Site) -> list[str]:
    """The files that hold the metadata of all the pages in a folder."""
    return [path for path in files_under(project, site.root) if posixpath.basename(path) in _FOLDER_FILES]


def why_inputs_vary(project: Project, site: Site) -> str | None:
    """Which further settings file may change what is rendered."""
    for name, values in further_settings(project, site):
        if "book" in mapping(values) or "render" in mapping(values, "project") or (values is None and is_book(site)):
            return f"a setting in `{name}`"
    return None


def why_unrendered(site: Site, path: str) -> str | None:
    """Why a source is no page of the site, as a clause about it."""
    inner = relative_to(path, site.root)
    if _NEVER_RENDERED.fullmatch(inner):
        return "has a name on its path that Quarto skips"
    left_out = tuple(pattern for pattern in site.excluded if not pattern.startswith("!"))
    kept = tuple(pattern[1:] for pattern in site.excluded if pattern.startswith("!"))
    is_named_out = matches_glob(tuple(each for each in left_out if each != _EVERYTHING), inner)
    if is_named_out or (_EVERYTHING in left_out and not matches_glob(kept, inner)):
        return "is no chapter of the book" if is_book(site) else f"is not in the `render` list of `{site.config}`"
    return None


def _rendered_patterns(project: Project, site: Site) -> tuple[str, ...]:
    """For `Site.excluded`: `**` and a `!pattern` for each that is rendered, then those that are left out even so."""
    listed = _chapters(project, site) if is_book(site) else strings(mapping(site.settings, "project").get("render"))
    kept: list[str] = []
    left_out: list[str] = []
    for pattern in listed:
        if pattern.startswith("!"):
            left_out += _spellings(pattern[1:], at_any_depth=True)
        else:
            kept += _spellings(pattern)
    if not kept:
        return tuple(left_out)
    return (_EVERYTHING, *(f"!{each}" for each in kept), *left_out)


def _chapters(project: Project, site: Site) -> list[str]:
    """What a book renders, as patterns from its folder. Empty where its list can't be relied on."""
    stated = (each.value for each in site.strings.get("book", ()))
    names = [each.lstrip("/") for each in stated if each.endswith(SUFFIXES) and not FULL_URL.match(each)]
    # A chapter that is gone is one mistake, whichever other file has taken its place.
    if not names or not all(project.kind(repository_path(site.root, each) or "") for each in names):
        return []
    return [posixpath.normpath(f"/{each}") for each in (*names, *_ALWAYS_IN_A_BOOK)]


def _spellings(pattern: str, *, at_any_depth: bool = False) -> list[str]:
    """The patterns for `matches_glob` that mean one of Quarto's. A glob that isn't anchored applies in every folder."""
    bare = pattern.removeprefix("./").strip("/")
    if bare in {"", "."}:
        return ["*"]
    spellings = [bare, bare.replace("**/", "")]
    if not pattern.startswith("/") and (at_any_depth or _IS_GLOB.search(bare)):
        spellings += [f"**/{each}" for each in spellings]
    return list(dict.fromkeys(spellings))


def _pandoc_extensions(project: Project, site: Site) -> dict[str, dict[str, Any]]:
    """Each of Pandoc's extensions that some settings turn on, with the folders in which they do."""
    by_folder = [(site.root, site.settings), *((site.root, values) for _, values in further_settings(project, site))]
    by_folder += [(posixpath.dirname(path), yaml_file(project, path)) for path in folder_files(project, site)]
    extensions: dict[str, dict[str, Any]] = {}
    for folder, metadata in by_folder:
        for name in sorted(stated_extensions(metadata) or ()):
            extensions.setdefault(name, {"folders": []})["folders"].append(folder)
    return extensions
