"""One run, from options to report. Where nothing has changed, it ends before any rule or reader is imported."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from truedoc.engine.cache import Cache
from truedoc.engine.inputs import Inputs
from truedoc.engine.options import Options
from truedoc.engine.plan import Plan, make_plan
from truedoc.engine.sources import source_reader
from truedoc.findings import Report
from truedoc.text import Source
from truedoc.workspace.cache import CacheFolder

Progress = Callable[[int, int], None]
"""Told how many files are done, and of how many."""


class Checked(NamedTuple):
    report: Report
    root: str
    fail_on: str
    source: Callable[[str], Source | None]


def run_check(options: Options, progress: Progress | None = None) -> Checked:
    plan = make_plan(options)
    inputs = Inputs(plan.tree())
    with _without_collection():
        if options.cache:
            folder = CacheFolder.locate(options.cwd, options.cache_dir)
            with closing(Cache(folder, plan.identity, inputs)) as cache:
                report = cache.report(plan.request) or _check(plan, inputs, cache, progress)
        else:
            report = _check(plan, inputs, None, progress)
    return Checked(report, str(plan.root), plan.config.fail_on, source_reader(inputs))


def _check(plan: Plan, inputs: Inputs, cache: Cache | None, progress: Progress | None) -> Report:
    from truedoc.engine.checking import check_project
    from truedoc.engine.project import RecordingProject

    project = RecordingProject(inputs, plan.config)
    if cache:
        project.past = cache.past()
    report = check_project(project, plan, progress)
    if cache and not report.crashes:
        cache.save(project.graph(), plan.request, report)
    return report


@contextmanager
def _without_collection() -> Iterator[None]:
    """A run builds millions of objects and few cycles, so the collector would only slow it down."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
