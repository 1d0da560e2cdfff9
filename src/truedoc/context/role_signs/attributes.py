"""What `.gitattributes` says of files that a tool writes."""

from __future__ import annotations

import posixpath

from truedoc.config.patterns import verdict
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_GENERATED = regex(r"([-!]?)linguist-generated(?:=(\w+))?")


def is_attributed_generated(project: Project, path: str) -> bool:
    """Whether the nearest `.gitattributes` that speaks of a file calls it `linguist-generated`.

    Projects mark their notebooks so only to keep them out of GitHub's count of languages.
    """
    if path.endswith(".ipynb"):
        return False
    folder = path
    while folder.strip("/"):
        folder = posixpath.dirname(folder)
        said = verdict(generated_patterns(project, folder), path.removeprefix(f"{folder}/"))
        if said is not None:
            return said
    return False


@query
def generated_patterns(project: Project, folder: str) -> tuple[str, ...]:
    """The patterns of a folder's `.gitattributes` for `linguist-generated`. Those that unset it start with `!`."""
    source = project.source(posixpath.join(folder, ".gitattributes"))
    patterns = []
    for line in source.text.splitlines() if source else ():
        pattern, *attributes = line.split() or ["#"]
        if pattern.startswith(("#", "!")) or pattern.endswith("/"):
            continue
        # Unlike in `.gitignore`, a folder's name says nothing of what is in it.
        if project.kind(posixpath.join(folder, pattern.lstrip("/"))) == "folder":
            continue
        for match in filter(None, map(_GENERATED.fullmatch, attributes)):
            is_set = not match[1] and match[2] != "false"
            patterns.append(pattern if is_set else f"!{pattern}")
    return tuple(patterns)
