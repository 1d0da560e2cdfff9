"""What the formats for CI services share."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from truedoc.findings import Finding
from truedoc.report import View
from truedoc.report.terminal import printable
from truedoc.text.regex import regex
from truedoc.workspace.locate import repository_top

PathOf = Callable[[str], str]
"""Turns the path of a finding into the one that a format shows."""

_OUTSIDE = regex(r"<([\w-]+)>(?:/|$)")


def repository_paths(view: View) -> PathOf:
    """Turns a project's path into one from the top of its git repository, which is what a service knows."""
    root = Path(view.root)
    top = (repository_top(root) if view.root else None) or root
    prefix = "" if top == root else f"{root.relative_to(top).as_posix()}/"
    return lambda path: path if outside_folder(path) else prefix + path


def outside_folder(path: str) -> str | None:
    """For a file that isn't the repository's, what holds it: `site-packages` for `<site-packages>/till.py`."""
    folder = _OUTSIDE.match(path)
    return folder[1] if folder else None


def details(finding: Finding, path_of: PathOf) -> list[str]:
    """The lines that follow a finding's message where a service has only one text for all of it."""
    lines = [f"see {path_of(each.location.path)}:{each.location.line}: {each.message}" for each in finding.related]
    if finding.help:
        first, *rest = finding.help.split("\n")
        lines += [f"help: {first}", *(f"| {line}".rstrip() for line in rest)]
    return [printable(line) for line in lines]
