"""Tells a guide for those who come from another library from one to the project's own past."""

from __future__ import annotations

import posixpath

from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.import_lines import import_lines
from truedoc.text.regex import regex

_TITLE = regex(r"(?m)^(?:# +|title: +)(.+)|^(\w.*)\n(?:={3,}|-{3,}|#{3,})$")
_VERSION = regex(r"(?i)\d\.[\dx]|\bv\d|\s\d")
_WORD = regex(r"[a-z0-9]+")


def imported_packages(text: str) -> set[str]:
    """The top-level packages that the lines of a text import."""
    lines = (line for line in import_lines(text, "page") if not line.level)
    return {module.partition(".")[0] for line in lines for module in line.modules()}


@stored_query
def libraries_left(project: Project, path: str) -> tuple[str, ...]:
    """The other libraries that a migration guide both imports and names in its title or its file's name.

    There are none where the title has a version number: such a guide follows a release of that library.
    """
    source = project.source(path)
    match = _TITLE.search(source.text) if source else None
    title = (match[1] or match[2]) if match else ""
    if source is None or _VERSION.search(title):
        return ()
    words = _WORD.findall(f"{title} {posixpath.basename(path)}".lower())
    foreign = imported_packages(source.text) - {each.name for each in packages(project)}
    return tuple(sorted(each for each in foreign if each.lower() in words))
