"""The settings of Read the Docs at the top of the repository."""

from __future__ import annotations

from typing import Any

from truedoc.queries.project import Project
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import mapping

HOSTING_FILES = (".readthedocs.yaml", ".readthedocs.yml")


def hosting_file(project: Project) -> str | None:
    """The name that the file has, or None where there is none."""
    return next(filter(project.kind, HOSTING_FILES), None)


def hosting_settings(project: Project) -> dict[str, Any]:
    """The file's values. Empty where it is missing or unreadable."""
    path = hosting_file(project)
    return mapping(yaml_file(project, path)) if path else {}
