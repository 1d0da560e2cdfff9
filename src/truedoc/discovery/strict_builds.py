"""Whether a project's own build fails on a warning, so that it would have caught a defect before truedoc did."""

from __future__ import annotations

from truedoc.document.page import Site
from truedoc.generators.base.generator import Fault
from truedoc.queries.project import Project


def why_build_would_fail(project: Project, site: Site | None, path: str, fault: Fault) -> str | None:
    """The reason for a `model` doubt about a fault in the file at `path`. None where the build lets it pass."""
    return None
