"""The files from which setuptools takes a list, such as `requirements.txt`."""

from __future__ import annotations

from typing import Any

from truedoc.queries.project import Project
from truedoc.syntax.values import COMPUTED, repository_path, strings


def lines_of(project: Project, folder: str, files: Any) -> list[Any]:
    """The lines of one file or several, named from `folder`. `COMPUTED` stands for those that can't be read."""
    lines: list[Any] = []
    for name in strings(files):
        path = repository_path(folder, name.strip())
        source = project.source(path) if path else None
        lines += source.text.split("\n") if source else [COMPUTED]
    return lines or [COMPUTED]
