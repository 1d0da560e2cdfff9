"""Tells the project's own files from vendored code, test data and templates."""

from __future__ import annotations

from truedoc.config.patterns import matches
from truedoc.queries.project import Project
from truedoc.text.path_kinds import is_outside_product, is_template


def is_foreign(project: Project, path: str) -> bool:
    """Whether a file is someone else's, or test data, or a template for other files."""
    if matches(project.config.include, path):
        return False
    return is_outside_product(path) or is_template(path)
