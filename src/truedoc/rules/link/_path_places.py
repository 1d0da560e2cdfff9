"""Where in the repository a path in prose may lie."""

from __future__ import annotations

import posixpath

from truedoc.document.model import Document
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project
from truedoc.sites.repository_urls import own_repositories
from truedoc.syntax.values import repository_path
from truedoc.text.paths import folders_above
from truedoc.text.regex import regex

SOURCE_SUFFIXES = (".py", ".pyx", ".sh", ".md", ".rst", ".ipynb", ".c", ".cc", ".cpp", ".cu", ".h", ".go", ".rs")
COMMON_NAME = regex(r"(?i)[^_-]*|(?:__\w+__|requirements.*|docker-compose.*|.*config.*|.*settings.*)\.\w+")
"""Many a project has a file of such a name."""


def places_of(project: Project, document: Document, written: str) -> list[str]:
    """Each path that a written one may stand for: from the page's folder, those above it and the packages."""
    folders = [posixpath.dirname(document.path)]
    if not written.startswith("../"):
        folders = folders_above(folders[0])
        if "/" in written:
            homes = (each.path for each in packages(project))
            folders += [folder for home in homes for folder in (posixpath.dirname(home), home)]
    places = [repository_path(folder, written) for folder in folders]
    # A path may start with the name of the folder that the repository is cloned into.
    checkout, _, inner = written.partition("/")
    if "/" in inner and (project.kind(inner) or not project.kind(checkout)) and _is_own_name(project, checkout):
        places.append(inner)
    return list(dict.fromkeys(filter(None, places)))


def _is_own_name(project: Project, name: str) -> bool:
    names = [each.name for each in packages(project)] + [each.partition("/")[2] for each in own_repositories(project)]
    return name.lower() in names
