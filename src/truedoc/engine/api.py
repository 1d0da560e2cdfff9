"""`truedoc.check`, the way in from Python."""

from __future__ import annotations

import os
from collections.abc import Iterable

from truedoc.engine.options import Options
from truedoc.engine.run import run_check
from truedoc.findings import Report
from truedoc.findings.grounds import Confidence
from truedoc.findings.released import as_released


def check(
    path: str | os.PathLike[str] = ".",
    *,
    select: Iterable[str] | None = None,
    extend_select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    exclude: Iterable[str] = (),
    min_confidence: Confidence | None = None,
    config: str | os.PathLike[str] | None = None,
    python: str | os.PathLike[str] | None = None,
    site: str | os.PathLike[str] | None = None,
    since: str | None = None,
    cache: bool = True,
) -> Report:
    """Check a project, or one folder or file of it. The keywords mean what the flags of `truedoc check` do.

    Raises `UsageError` for a wrong path, rule name, confidence or setting, and where there are no docs at all.
    """
    target = os.path.abspath(path)
    options = Options(
        cwd=target if os.path.isdir(target) else os.path.dirname(target),
        paths=(target,),
        select=None if select is None else _names(select),
        extend_select=_names(extend_select),
        ignore=_names(ignore),
        exclude=_names(exclude),
        min_confidence=min_confidence,
        config=_absolute(config),
        python=_absolute(python),
        site=_absolute(site),
        since=since,
        cache=cache,
    )
    return as_released(run_check(options).report)


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _absolute(path: str | os.PathLike[str] | None) -> str | None:
    return None if path is None else os.path.abspath(path)
