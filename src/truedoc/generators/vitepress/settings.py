"""Finds the object of a VitePress site's settings."""

from __future__ import annotations

from typing import Any

from truedoc.queries.project import Project
from truedoc.syntax.javascript.model import Call, option
from truedoc.syntax.settings_files import javascript_file
from truedoc.syntax.values import COMPUTED

FOLDER = ".vitepress"

_DRAWS_DIAGRAMS = "vitepress-plugin-mermaid"
"""It wraps the settings, and changes none that bear on links."""


def home_of(config: str) -> str:
    """The folder that holds `.vitepress`."""
    return f"/{config}".rpartition(f"/{FOLDER}/")[0].lstrip("/")


def read_settings(project: Project, config: str) -> Any:
    """The settings, over those that they extend. A site without the file has none."""
    stated = javascript_file(project, config) if project.kind(config) else {}
    if isinstance(stated, Call) and stated.function.package == _DRAWS_DIAGRAMS:
        stated = stated.options
    extended = option(stated, "extends")
    if extended is None or not isinstance(stated, dict) or COMPUTED in stated:
        return stated
    if not isinstance(extended, dict) or "extends" in extended:
        return {COMPUTED: COMPUTED} | stated
    # VitePress merges the two at every depth, which isn't followed.
    merged = {key: COMPUTED for key, value in extended.items() if isinstance(value, (dict, list)) and key in stated}
    return extended | stated | merged
