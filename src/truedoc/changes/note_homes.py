"""The changelogs and the folders of release notes that a project has."""

from __future__ import annotations

import posixpath
import re
from typing import NamedTuple

from truedoc.queries.project import Project, query
from truedoc.syntax.settings_files import toml_file
from truedoc.syntax.values import mapping
from truedoc.text.regex import regex

_WORDS = r"change[-_]?log|changes|history|news|release[-_]?notes?|releases|what'?s[-_]?new|relnotes"
_CHANGELOG = regex(rf"(?i)(?:^|/)(?:{_WORDS})(?:\.(?:md|mdx|rst|txt))?$")
_FOLDER = regex(rf"(?i)(?:^|/)(?:(?:{_WORDS})(?:\.d|s)?|newsfragments|upcoming_changes|unreleased|\.changeset)(?=/)")
_ALWAYS_FRAGMENTS = regex(r"(?i)(?:\.d|newsfragments|upcoming_changes|unreleased|\.changeset)$")
NOT_A_NOTE = regex(r"\.(?:pyi?|jsx?|tsx?|go|html|css|png|jpe?g|svg|gif|sh|po)$")
_OPEN_SECTION = regex(
    r"(?im)^[^\w\n]*+(?:(?:v\S*+|\d++)[^\w\n]++)*(?:unreleased|upcoming|in development|next release)\b"
)
RELEASE_HEADING = regex(r"(?im)^[#\[ ]*(?:(?:version|release) |v)?\d+\.\d")
_OPENING = 3000
"""How many characters into a changelog the section of the coming release may start."""


class Notes(NamedTuple):
    path: str
    is_folder: bool


@query
def note_homes(project: Project) -> tuple[Notes, ...]:
    """Every changelog, and every folder of notes or fragments, sorted by path."""
    found = {Notes(folder, True) for folder in configured_folders(project)}
    for path in project.files():
        if NOT_A_NOTE.search(path):
            continue
        if folder := _FOLDER.search(path):
            found.add(Notes(path[: folder.end()], True))
        elif _CHANGELOG.search(path):
            found.add(Notes(path, False))
    return tuple(sorted(found))


@query
def configured_folders(project: Project) -> tuple[str, ...]:
    """The fragment folders in the settings of towncrier and scriv. Git lacks one that a release has just emptied."""
    folders = []
    for path in ("towncrier.toml", "pyproject.toml"):
        tools = mapping(toml_file(project, path) if project.kind(path) else None, "tool")
        if "towncrier" in tools:
            given = mapping(tools, "towncrier")
            package = (str(given.get("package_dir", "")), str(given.get("package", "")).replace(".", "/"))
            folders.append(str(given.get("directory") or posixpath.join(*package, "newsfragments")))
        if "scriv" in tools:
            folders.append(str(mapping(tools, "scriv").get("fragment_directory", "changelog.d")))
    return tuple(posixpath.normpath(folder) for folder in folders)


def holds_fragments(project: Project, notes: Notes) -> bool:
    """Whether it is a folder in which each change leaves a file until the release."""
    return notes.is_folder and (notes.path in configured_folders(project) or bool(_ALWAYS_FRAGMENTS.search(notes.path)))


def open_section(changelog: str) -> re.Match[str] | None:
    """The heading of the section for the coming release, such as "Unreleased"."""
    return _OPEN_SECTION.search(changelog, 0, _OPENING)
