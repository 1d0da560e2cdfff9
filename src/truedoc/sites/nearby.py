"""Finds the file that a path which leads nowhere was meant to name."""

from __future__ import annotations

import posixpath
import re

from truedoc.document.page import Site
from truedoc.evidence.lookup import Missing, Unknown
from truedoc.queries.project import Project, query
from truedoc.sites.tooling import first_missing, why_absent
from truedoc.text.suggest import nearest

_FEW = 3


def absent_file(project: Project, site: Site | None, path: str) -> Missing | Unknown:
    """The answer for a file that isn't there. `candidates` holds the repository path that was likely meant."""
    if other := in_another_case(project, path):
        return Missing(f"`{path}` exists only in another letter case, as `{other}`", path, (other,))
    if reason := why_absent(project, site, path):
        return Unknown(reason)
    meant = _likely_file(project, path)
    return Missing(f"`{path}` doesn't exist", path, (meant,) if meant else ())


def in_another_case(project: Project, path: str) -> str | None:
    found = ""
    for part in path.split("/"):
        name = part if part in _names_in(project, found) else _by_lower_case(project, found).get(part.lower())
        if name is None:
            return None
        found = posixpath.join(found, name)
    return found if found != path else None


@query
def _by_name(project: Project) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for path in project.files():
        paths.setdefault(path.rpartition("/")[2], []).append(path)
    return paths


@query
def _names_in(project: Project, folder: str) -> frozenset[str]:
    return frozenset(project.listing(folder))


@query
def _by_stem(project: Project, folder: str) -> dict[str, str]:
    return {posixpath.splitext(each)[0]: each for each in project.listing(folder)}


@query
def _by_lower_case(project: Project, folder: str) -> dict[str, str]:
    return {name.lower(): name for name in reversed(project.listing(folder))}


def _likely_file(project: Project, path: str) -> str | None:
    namesakes = _by_name(project).get(posixpath.basename(path), [])
    if len(namesakes) == 1:
        return namesakes[0]
    gap = first_missing(project, path)
    folder, name = posixpath.split(gap)
    stem = posixpath.splitext(name)[0]
    stems = _by_stem(project, folder)
    sibling = stems.get(stem) or stems.get(nearest(stem, stems, cutoff=80) or "")
    is_distinct = gap == path or len(namesakes) <= _FEW
    if sibling and is_distinct and project.kind(meant := posixpath.join(folder, sibling) + path[len(gap) :]):
        return meant
    return nearest(path, namesakes, cutoff=85) if len(namesakes) <= _FEW else None


def if_akin(written: str, near: str | None) -> str | None:
    """The near name, unless it only shares words with the written one, as the pages and headings of a site often do."""
    old, new = (re.findall(r"[^\W_]+", each.lower()) for each in (written, near or ""))
    dropped, added = "".join(each for each in old if each not in new), "".join(each for each in new if each not in old)
    return None if dropped and added and not nearest(dropped, [added], cutoff=55) else near


def respelled(written: str, missing: str, meant: str) -> str:
    """A path or URL that leads to `missing`, changed to lead to `meant`. Both are from one root."""
    lead, rest = written.split("/"), missing.split("/")
    if posixpath.dirname(missing) == posixpath.dirname(meant) and rest[-1] in lead[:-1] and lead[-1] != rest[-1]:
        # A badge's URL goes on after the workflow's name.
        return "/".join(posixpath.basename(meant) if part == rest[-1] else part for part in lead)
    while lead and rest and lead[-1] == rest[-1]:
        lead.pop()
        rest.pop()
    if all(part in {"..", "."} for part in lead):
        # The written path is relative. Only the folder that its dots lead up to is known.
        return "/".join([*lead, posixpath.relpath(f"/{meant}", "/" + "/".join(rest))]).replace(
            "./../", "../", lead == ["."]
        )
    prefix = "/".join(rest) + "/" * bool(rest)
    return "/".join([*lead, meant.removeprefix(prefix)]) if meant.startswith(prefix) else ""
