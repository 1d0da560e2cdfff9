"""Finds the repository's files and folders by name, and the one that a wrong path was meant to name."""

from __future__ import annotations

import posixpath
import re

from truedoc.queries.project import Project, query, stored_query
from truedoc.text.kinship import Kinship
from truedoc.text.suggest import Likeness, Suggestion, nearest, suggest, weigh_path

_FEW_NAMESAKES = 3
"""A name that more files have, such as `index.md`, says little about which was meant."""


@stored_query
def paths_ending(project: Project, ending: str) -> tuple[str, ...]:
    """The files and folders whose paths end in these whole parts, such as `till.py` or `shop/till.py`."""
    named = _paths_by_name(project).get(posixpath.basename(ending), ())
    return tuple(path for path in named if f"/{path}".endswith(f"/{ending}"))


def namesakes(project: Project, path: str) -> tuple[str, ...]:
    """The files and folders, anywhere, that have the same name."""
    return paths_ending(project, posixpath.basename(path))


def first_missing(project: Project, path: str) -> str:
    """The shortest start of a path that isn't there."""
    for slash in re.finditer(r"(?<=[^/])/", path):
        if project.kind(path[: slash.start()]) is None:
            return path[: slash.start()]
    return path


def in_another_case(project: Project, path: str) -> str | None:
    """The path that exists and differs from this one only in letter case."""
    found = ""
    for part in path.split("/"):
        name = part if part in _names_in(project, found) else _by_lower_case(project, found).get(part.lower())
        if name is None:
            return None
        found = posixpath.join(found, name)
    return found if found != path else None


def likely_file(project: Project, path: str) -> str | None:
    """The file that a missing one was meant to be: its only namesake, a neighbour, or a namesake close by."""
    files = [each for each in namesakes(project, path) if project.kind(each) == "file"]
    if len(files) == 1:
        return files[0]
    if len(files) > _FEW_NAMESAKES:
        has_its_folder = project.kind(posixpath.dirname(path)) is not None
        return with_slip_mended(project, path) if has_its_folder else None
    return with_slip_mended(project, path) or nearest(path, files, cutoff=Likeness.SAME_PATH)


def suggest_file(project: Project, path: str, candidate: str | None) -> Suggestion | None:
    """Whether a candidate for a missing path makes a fix, a hint or nothing.

    One in the same folder must be a better match than all the other files there.
    """
    folder, name = posixpath.split(path)
    stem, suffix = posixpath.splitext(name)
    neighbours = _by_stem(project, folder, suffix) if suffix and project.kind(folder) else {}
    if candidate not in [posixpath.join(folder, each) for each in neighbours.values()]:
        return weigh_path(path, candidate)
    meant = suggest(stem, neighbours, least=Kinship.PARTIAL)
    return meant and meant.spelled(lambda each: posixpath.join(folder, neighbours[each]))


def with_slip_mended(project: Project, path: str, *, keep_suffix: bool = False) -> str | None:
    """The path with its first missing part replaced by a neighbour of like name, if that exists.

    `guide.rst` may stand for `guide.md`. Pass `keep_suffix` where another suffix makes another thing, as of a script.
    """
    gap = first_missing(project, path)
    folder, name = posixpath.split(gap)
    stem, suffix = posixpath.splitext(name)
    neighbours = _by_stem(project, folder, suffix if keep_suffix else "")
    meant_stem = stem if stem in neighbours else nearest(stem, neighbours, cutoff=Likeness.CLOSE)
    if meant_stem is None:
        return None
    mended = posixpath.join(folder, neighbours[meant_stem]) + path.removeprefix(gap)
    return mended if project.kind(mended) else None


@query
def _paths_by_name(project: Project) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    seen = {""}
    for path in project.files():
        while path not in seen:
            seen.add(path)
            folder, _, name = path.rpartition("/")
            paths.setdefault(name, []).append(path)
            path = folder
    return paths


@query
def _names_in(project: Project, folder: str) -> frozenset[str]:
    return frozenset(project.listing(folder))


@query
def _by_stem(project: Project, folder: str, suffix: str) -> dict[str, str]:
    return {posixpath.splitext(each)[0]: each for each in project.listing(folder) if each.endswith(suffix)}


@query
def _by_lower_case(project: Project, folder: str) -> dict[str, str]:
    return {name.lower(): name for name in reversed(project.listing(folder))}
