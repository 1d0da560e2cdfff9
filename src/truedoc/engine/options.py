"""What the user asked of one run."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from truedoc.findings.grounds import Confidence

Progress = Callable[[int, int], None]
"""Told how many files are done, and of how many."""


class Options(NamedTuple):
    """Paths are absolute, or relative to `cwd`."""

    cwd: str
    paths: tuple[str, ...] = ()
    select: tuple[str, ...] | None = None
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    min_confidence: Confidence | None = None
    config: str | None = None
    python: str | None = None
    site: str | None = None
    since: str | None = None
    cache: bool = True
    cache_dir: str | None = None
    workers: int = 1
    """How many processes may share the work."""
    spares_memory: bool = False
    """Whether a large project is to get fewer of them."""
    baseline: bool = True
    """Whether the project's baseline hides the findings that it holds."""
    explain: bool = False
    """Whether the report's coverage lists the unchecked claims with their cures, rather than only counts them."""
