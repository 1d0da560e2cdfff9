"""What shows that a page belongs to the docs of another version than the one in the repository."""

from __future__ import annotations

import json
import posixpath
from collections.abc import Iterator
from typing import Any

from truedoc.packaging.own import distributions
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, query, stored_query
from truedoc.text.regex import regex

Version = tuple[int, ...]

_VERSION_FOLDER = regex(r"(?i)(?:v|version[-_]?)\d{1,4}(?:[._](?:\d{1,4}|x)){0,3}|\d{1,4}(?:\.(?:\d{1,4}|x)){1,3}")
_NEWEST_VERSION_FOLDER = regex(r"(?i)latest|current|stable|next|dev|main|master|edge")
"""The whole name of the folder that stands beside those of numbered versions."""
_NUMBERS = regex(r"\d{1,4}(?:[._]\d{1,4}){0,3}")
_PAGE_SUFFIXES = (".md", ".mdx", ".rst", ".qmd", ".ipynb")

_FEWEST_MIRRORED_PAGES = 3
"""Any two folders may share an index and a README."""
_FEWEST_MIRRORED_MODULES = 3
_LEAST_SHARE_MIRRORED = 0.5


def why_older_version(project: Project, path: str) -> str | None:
    """What shows that a page is of another version. Paths and a site's settings decide, so the page isn't read."""
    folder = posixpath.dirname(path)
    if reason := _why_folder_is_older(project, folder):
        return reason
    names = path.split("/")
    for depth in range(len(names)):
        settings = "/".join([*names[:depth], "docs.json"])
        older = _pages_of_older_versions(project, settings)
        if older and (version := older.get(posixpath.splitext("/".join(names[depth:]))[0])):
            return f"`{settings}` files the page under the version `{version}`"
    return None


@query
def _why_folder_is_older(project: Project, inner: str) -> str | None:
    names = inner.split("/")
    for depth, name in enumerate(names):
        folder = "/".join(names[: depth + 1])
        if name == "versioned_docs" or name.endswith("_versioned_docs"):
            return "it lies in the docs of an older release"
        if _VERSION_FOLDER.fullmatch(name) and (newer := _mirrored_folder(project, folder)) is not None:
            return f"`{folder}/` is a copy of `{newer or '.'}/` for another version"
    return None


@stored_query
def is_earlier_package(project: Project, folder: str) -> bool:
    """Whether it keeps an earlier release of the package right above it, as `shop/v1` may in version 2.

    `shop/api/v1` is rather a version of an interface, which is kept up beside the others.
    """
    parent, name = posixpath.split(folder)
    if not _VERSION_FOLDER.fullmatch(name) or not any(each.path == parent for each in packages(project)):
        return False
    version = _version(name)
    own = [_version(each.version) for each in distributions(project) if each.version]
    if any(each[: len(version)] <= version for each in own[:1] if each):
        return False
    modules = {each for each in project.listing(folder) if each.endswith(".py") and each != "__init__.py"}
    shared = len(modules.intersection(project.listing(parent)))
    return shared >= max(_FEWEST_MIRRORED_MODULES, _LEAST_SHARE_MIRRORED * len(modules))


def _version(label: str) -> Version:
    """`(2, 8)` for `v2.8 (beta)`; empty for a label without a number."""
    numbers = _NUMBERS.search(label)
    return tuple(map(int, numbers[0].replace("_", ".").split("."))) if numbers else ()


def is_beyond_own(project: Project, version: Version) -> bool:
    """Whether every package of the repository states a version below this one. `0.0.1` may be a placeholder."""
    own = [_version(each.version or "") for each in distributions(project)]
    return bool(own) and all(any(each[:2]) and each < version for each in own)


def _is_own(project: Project, version: Version) -> bool:
    """Whether a package of the repository is of this series: 2.8.1 is of `v2` and of `2.8`."""
    own = (_version(each.version) for each in distributions(project) if each.version)
    return bool(version) and any(each[: len(version)] == version for each in own)


@stored_query
def _mirrored_folder(project: Project, folder: str) -> str | None:
    """The parent of a version's folder, or a later version beside it, if that holds many of the same pages."""
    parent, name = posixpath.split(folder)
    version = _version(name)
    if _is_own(project, version):
        return None
    later = [
        posixpath.join(parent, each)
        for each in project.listing(parent)
        if _NEWEST_VERSION_FOLDER.fullmatch(each) or (_VERSION_FOLDER.fullmatch(each) and _version(each) > version)
    ]
    inside = (path for path in project.files() if path.startswith(f"{folder}/") and path.endswith(_PAGE_SUFFIXES))
    pages = [path.removeprefix(f"{folder}/") for path in inside]
    for other in (parent, *later):
        shared = sum(project.kind(posixpath.join(other, page)) == "file" for page in pages)
        if shared >= _FEWEST_MIRRORED_PAGES:
            return other
    return None


@query
def _pages_of_older_versions(project: Project, settings: str) -> dict[str, str]:
    """The pages that Mintlify's navigation lists only under versions that aren't current, each with its version."""
    source = project.source(settings)
    try:
        navigation = json.loads(source.text) if source else None
    except (ValueError, RecursionError):
        return {}
    older: dict[str, str] = {}
    current: set[str] = set()
    for versions in _values_of("versions", navigation):
        labelled = [each for each in versions if isinstance(each, dict) and isinstance(each.get("version"), str)]
        numbers = [_version(each["version"]) for each in labelled]
        for index, (entry, number) in enumerate(zip(labelled, numbers, strict=True)):
            pages = [page.lstrip("/") for each in _values_of("pages", entry) for page in each if isinstance(page, str)]
            # Where some version has no number, such as "latest", only the order tells which is the newest.
            is_newest = number == max(numbers) if all(numbers) else index == 0
            if is_newest or _is_own(project, number):
                current.update(pages)
            else:
                older |= dict.fromkeys(pages, str(entry["version"]))
    return {page: version for page, version in older.items() if page not in current}


def _values_of(key: str, data: Any) -> Iterator[list[Any]]:
    """Each list that this key has in JSON data, at any depth."""
    pending = [data]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict):
            pending += value.values()
            if isinstance(value.get(key), list):
                yield value[key]
