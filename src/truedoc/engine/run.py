"""One run, from options to report. Where nothing has changed, it ends before any rule or reader is imported."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from typing import TYPE_CHECKING, NamedTuple

from truedoc.engine.baseline import apply_baseline
from truedoc.engine.cache import Cache
from truedoc.engine.inputs import Inputs
from truedoc.engine.options import Options, Progress
from truedoc.engine.plan import Plan, make_plan
from truedoc.engine.sources import source_reader
from truedoc.findings import Report
from truedoc.text import Source
from truedoc.workspace.gaps import CheckoutGap, gaps_of
from truedoc.workspace.git import GitFailure

if TYPE_CHECKING:
    from truedoc.engine.project import AnsweringProject


class Checked(NamedTuple):
    report: Report
    root: str
    fail_on: str
    source: Callable[[str], Source | None]
    gaps: tuple[CheckoutGap, ...] = ()
    """What this checkout could not tell."""
    has_missed_history: bool = False
    """Whether a rule asked for history, and git gave none."""
    git_failures: tuple[tuple[str, GitFailure], ...] = ()
    """Each question that git didn't answer, by its key in `Inputs`."""


def run_check(options: Options, progress: Progress | None = None) -> Checked:
    plan = make_plan(options)
    inputs = Inputs(plan.tree(), has_base=options.since is not None)
    source = source_reader(inputs)

    def hide(report: Report) -> Report:
        return apply_baseline(report, plan.root, source) if options.baseline else report

    with _without_collection(), _cache(plan, inputs) as cache:
        if options.since is not None:
            report = _check_change(plan, options.since, inputs, cache, progress, hide)
        else:
            report = hide((cache and cache.report(plan.request)) or _check(plan, inputs, cache, progress))
    failures = inputs.git_failures()
    gaps = gaps_of(plan.root, inputs.tree, failures.values())
    return Checked(
        report, str(plan.root), plan.config.fail_on, source, gaps, inputs.has_missed_history(), tuple(failures.items())
    )


def _check(plan: Plan, inputs: Inputs, cache: Cache | None, progress: Progress | None) -> Report:
    from truedoc.engine.checking import check_project

    project = _project(plan, inputs, cache)
    report = check_project(project, plan, progress)
    if not report.crashes:
        _save(cache, project, plan.request, report)
    return report


def _check_change(
    plan: Plan,
    since: str,
    inputs: Inputs,
    cache: Cache | None,
    progress: Progress | None,
    hide: Callable[[Report], Report],
) -> Report:
    from truedoc.engine.checking import check_project

    revision = plan.base_revision(since)
    base_inputs = Inputs(plan.tree(revision))
    with _cache(plan, base_inputs, for_base=True) as base_cache:
        project, base = _project(plan, inputs, cache), _project(plan, base_inputs, base_cache)
        project.compare_with(base, revision.changed_files())
        report = check_project(project, plan, progress, hide)
        if not report.crashes:
            _save(cache, project)
            _save(base_cache, base)
    return report


def _project(plan: Plan, inputs: Inputs, cache: Cache | None) -> AnsweringProject:
    from truedoc.engine.project import AnsweringProject
    from truedoc.engine.recording import RecordingProject

    if cache is None:
        return AnsweringProject(inputs, plan.config)
    project = RecordingProject(inputs, plan.config)
    cache.drop_failures()
    project.past = cache.past()
    return project


def _save(cache: Cache | None, project: AnsweringProject, request: str = "", report: Report | None = None) -> None:
    from truedoc.engine.recording import RecordingProject

    if cache and isinstance(project, RecordingProject):
        cache.save(project.graph(), request, report)


def _cache(plan: Plan, inputs: Inputs, *, for_base: bool = False) -> AbstractContextManager[Cache | None]:
    return closing(Cache(plan, inputs, for_base=for_base)) if plan.options.cache else nullcontext()


@contextmanager
def _without_collection() -> Iterator[None]:
    """Turn off the garbage collector, which would only slow a run that builds millions of objects and few cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
