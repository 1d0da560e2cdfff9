"""Which files are a project's pages, in which order, and so under which slugs."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from truedoc.generators.base.config import mappings_in
from truedoc.generators.base.files import files_under
from truedoc.generators.base.globs import spellings_of
from truedoc.generators.base.slugs import with_repeats_numbered
from truedoc.generators.mystmd.config import Config
from truedoc.queries.project import Project
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.paths import glob_pattern, is_within, relative_to
from truedoc.text.regex import regex

SUFFIXES = (".md", ".ipynb", ".tex", ".myst.json")
_INDEX_NAMES = ("index", "readme", "main")
_SKIPPED = regex(r"(?:^|/)(?:\.|node_modules/|_build/)")
_ENUMERATION = regex(r"^(?![12]\d{3}|\d{5})[\d_.-]++(?=.)")
_EVERYTHING = "**"
_LONGEST_SLUG = 50


class Listed(NamedTuple):
    """An entry of a table of contents."""

    folder: str
    written: str
    is_pattern: bool


def listed_in(project: Project, config: Config, root: str) -> list[Listed] | None:
    """The entries of `project.toc`, or else of Jupyter Book 1's `_toc.yml`. None where there is neither."""
    stated = config.stated("project", "toc")
    if not stated and project.kind(legacy := posixpath.join(root, "_toc.yml")):
        stated = [(root, yaml_file(project, legacy))]
    # Unlike other paths, those of an extended file's table start at the project.
    return list(_entries(root, stated[0][1])) if stated else None


def _entries(folder: str, tree: Any) -> Iterator[Listed]:
    for item in mappings_in(tree):
        for key in ("root", "file", "pattern", "glob"):
            if isinstance(item.get(key), str):
                yield Listed(folder, item[key], is_pattern=key in {"pattern", "glob"})


def pages_of(project: Project, config: Config, root: str) -> list[str]:
    """The project's pages, its index first. Without a table of contents, they are all that isn't excluded."""
    listed = listed_in(project, config, root)
    excluded = [each for _, value in config.stated("project", "exclude") for each in strings(value)]
    if listed is None:
        return _with_index_first(root, _found(project, root, _EVERYTHING, excluded))
    files = {each: _file(project, each) for each in listed if not each.is_pattern}
    named = set(files.values())
    pages: list[str | None] = []
    for entry in listed:
        if entry.is_pattern:
            pages += [each for each in _found(project, root, entry.written, []) if each not in named]
        else:
            pages.append(files[entry])
    return list(dict.fromkeys(filter(None, pages)))


def absent_paths(project: Project, config: Config, root: str) -> Iterator[str]:
    """What the table of contents names and the repository lacks. For a pattern, that is a page that would fit it."""
    for entry in listed_in(project, config, root) or ():
        if _found(project, root, entry.written, []) if entry.is_pattern else _file(project, entry):
            continue
        name = re.sub(r"\*+", "page", entry.written)
        if path := repository_path(root, name if name.endswith(SUFFIXES) else f"{name}.md"):
            yield path


def _file(project: Project, entry: Listed) -> str | None:
    stem = repository_path(entry.folder, entry.written)
    paths = [stem + suffix for suffix in ("", *SUFFIXES)] if stem else []
    return next((path for path in paths if project.kind(path) == "file"), None)


def _found(project: Project, root: str, pattern: str, excluded: list[str]) -> list[str]:
    """The pages that match a pattern and none of the excluded ones, in the order of reading."""
    wanted = _globs(root, pattern, r"(?:\.md|\.ipynb)?$")
    unwanted = [glob for each in excluded for glob in _globs(root, each, "(?:/|$)")]
    files = files_under(project, "" if pattern.startswith("..") else root)
    other_projects = set()
    if pattern == _EVERYTHING:
        other_projects = {posixpath.dirname(path) for path in files if path.endswith("/myst.yml")} - {root}

    def is_page(path: str) -> bool:
        if not path.endswith(SUFFIXES) or _SKIPPED.search(relative_to(path, root) if is_within(path, root) else path):
            return False
        is_named = any(glob.match(path) for glob in wanted) and not any(glob.match(path) for glob in unwanted)
        return is_named and not any(is_within(path, folder) for folder in other_projects)

    return sorted(filter(is_page, files), key=_reading_order)


def _globs(root: str, pattern: str, ending: str) -> list[re.Pattern[str]]:
    """What matches the paths, from the repository's root, that a pattern in the project at `root` stands for."""
    paths = (repository_path(root, each) for each in spellings_of(pattern))
    return [glob_pattern(path, ending) for path in paths if path]


def _reading_order(path: str) -> tuple[list[str], bool, str]:
    """A folder's own files come before its folders, its index first of all, and `2` before `10`."""
    *folders, name = re.sub(r"\d+", lambda number: number[0].zfill(12), path.lower()).split("/")
    return folders, name.partition(".")[0] not in _INDEX_NAMES, name


def _with_index_first(root: str, pages: list[str]) -> list[str]:
    """The pages, led by the one that has a usual name of an index, and then by the first in Markdown."""
    by_name = {relative_to(path, root).lower(): path for path in pages}
    names = (stem + suffix for suffix in (".md", ".tex", ".ipynb") for stem in _INDEX_NAMES)
    usual = [by_name[name] for name in names if name in by_name]
    in_markdown = [path for path in pages if path.endswith(".md")]
    return list(dict.fromkeys([*usual[:1], *in_markdown[:1], *pages]))


def urls_of(config: Config, root: str, pages: list[str]) -> dict[str, str]:
    """Each page's URL: `guide/01-Pay now.md` is `pay-now`, or `guide/pay-now` with the option `folders`."""
    keeps_folders = any(mapping(options).get("folders") for _, options in config.stated("site", "options"))
    unnumbered = (_url_of(root, path, keeps_folders=keeps_folders) for path in pages)
    urls = dict(zip(pages, with_repeats_numbered(unnumbered), strict=True))
    return urls | dict.fromkeys(pages[:1], "")


def _url_of(root: str, path: str, *, keeps_folders: bool) -> str:
    suffix = next((each for each in SUFFIXES if path.endswith(each)), "")
    parts = path.removesuffix(suffix).split("/")
    depth = relative_to(path, root).count("/") + 1 if keeps_folders and is_within(path, root) else 1
    return "/".join(map(_slug, parts[-depth:])).removesuffix("/index")


def _slug(name: str) -> str:
    words = re.sub(r"[^a-z\d]+", "-", _ENUMERATION.sub("", name).lower().replace("&", "-and-"), flags=re.ASCII)
    return words.strip("-")[:_LONGEST_SLUG]
