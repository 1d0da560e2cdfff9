"""A report in, text out. Each format is the module of its name, with a function `render(report, view)`."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import NamedTuple

from truedoc.findings import Report
from truedoc.text import Source

FORMATS = ("full", "concise", "json", "github", "gitlab", "sarif", "junit", "markdown", "html")


class View(NamedTuple):
    """What a format needs beside the report."""

    source: Callable[[str], Source | None]
    """The text of a file that the report names, for excerpts."""
    color: bool = False
    show_unknown: bool = False
    quiet: bool = False
    """Findings only, with no summary."""
    verbose: bool = False
    """Each finding says why it has its confidence."""
    prefix: str = ""
    """The way from the working directory to the project root, so that paths can be clicked."""
    root: str = ""
    """The project's folder."""
    since: str | None = None
    """The revision that the findings are new against."""
    fixed: int = 0
    """How many findings `--fix` has just mended."""
    unsafe_fixes: bool = False
    """Unsafe fixes count as available."""


def render(output_format: str, report: Report, view: View) -> str:
    text: str = importlib.import_module(f"truedoc.report.{output_format}").render(report, view)
    return text
