"""The reST files that packaging joins into one description, so that each sees the names of the others."""

from __future__ import annotations

import posixpath

from truedoc.queries.project import Project, text_of
from truedoc.text.regex import regex

_DESCRIPTION = regex(r"(?m)^(?:long_description|readme) *+=.*+(?:\n[ \t].*+)*+")
_RST_NAME = regex(r"(?<![\w./-])[\w-]++\.rst\b")


def joined_pages(project: Project, path: str) -> list[str]:
    """The other parts of the description that a file is part of: `CHANGES.rst` for `README.rst`."""
    folder, name = posixpath.split(path)
    if not name.endswith(".rst"):
        return []
    script, *settings = (
        text_of(project, posixpath.join(folder, each)) for each in ("setup.py", "setup.cfg", "pyproject.toml")
    )
    # A script may read the files anywhere before it passes their text on.
    for statement in (script, *_DESCRIPTION.findall("\n".join(settings))):
        if name in (named := _RST_NAME.findall(statement)):
            others = (posixpath.join(folder, each) for each in dict.fromkeys(named) if each != name)
            return [each for each in others if project.kind(each) == "file"]
    return []
