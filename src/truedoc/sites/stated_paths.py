"""Looks up a path that a site's settings state."""

from __future__ import annotations

from collections.abc import Sequence

from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Unknown
from truedoc.queries.project import Project
from truedoc.sites.absent import absent_file
from truedoc.syntax.values import repository_path
from truedoc.text.paths import respelled


def find_stated(project: Project, site: Site | None, folders: Sequence[str], value: str) -> Lookup[str]:
    """The path from the first folder that has it. With a site, its build may supply the file."""
    paths = [repository_path(folder, value) for folder in folders]
    if found := next((path for path in paths if path is not None and (not path or project.kind(path))), None):
        return Found(found)
    if not paths or not paths[0]:
        return Found("") if "" in paths else Unknown(f"`{value}` lies outside the repository")
    answer = absent_file(project, site, paths[0])
    if isinstance(answer, Unknown) or project.is_ignored(f"{paths[0]}/"):
        return Unknown(f"the build may supply `{value}`")
    meant = (respelled(value, answer.name, path) for path in answer.candidates)
    return answer.restated(value, tuple(filter(None, meant)))


def find_entry(project: Project, site: Site, entry: str, suffixes: Sequence[str]) -> Lookup[str]:
    """The source that an entry of a navigation names, with one of the suffixes after it; the usual one is first."""
    stem = repository_path(site.root, entry)
    if stem is None:
        return Unknown("it leads out of the repository")
    if found := next(filter(project.kind, (stem + suffix for suffix in suffixes)), None):
        return Found(found)
    answer = absent_file(project, site, stem + suffixes[0])
    if isinstance(answer, Unknown):
        return answer
    with_suffix = (respelled(entry + suffixes[0], answer.name, path) for path in answer.candidates)
    meant = (each.removesuffix(suffixes[0]) for each in with_suffix if each)
    return answer.restated(entry, tuple(filter(None, meant)))
