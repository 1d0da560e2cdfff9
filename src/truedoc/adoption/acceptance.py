"""The first baseline, which has to hold wherever the project is checked next."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from truedoc.engine.baseline_file import read_baseline
from truedoc.engine.baseline_update import update_baseline
from truedoc.engine.options import Options
from truedoc.engine.plan import make_plan
from truedoc.engine.run import Checked
from truedoc.queries.project import SITE_PACKAGES


def accept_findings(options: Options, folder: str, check: Callable[[Options], Checked]) -> int:
    """Write a baseline for the whole project, and count its entries. `folder` is where the user stands."""
    options = options._replace(baseline=False)
    plan = make_plan(options)
    runs = [check(each) for each in _next_runs(options, folder, has_environment=SITE_PACKAGES in plan.mounts)]
    findings = {finding.fingerprint: finding for run in runs for finding in run.report.findings}
    withheld = tuple(finding for finding in runs[0].report.withheld if finding.fingerprint not in findings)
    report = runs[0].report._replace(findings=tuple(findings.values()), withheld=withheld)
    # The update adds what a clone without history would show, and CI's has no environment either.
    as_in_ci = make_plan(options._replace(environment=False))
    return update_baseline(read_baseline(plan.root), report, as_in_ci, runs[0].source, prune=False).total


def _next_runs(options: Options, folder: str, *, has_environment: bool) -> Iterator[Options]:
    yield options
    if has_environment:
        # CI has no `.venv`, and a package in one may explain a name that is missing without it.
        yield options._replace(environment=False)
    if folder != options.cwd:
        # A group of findings is reported at its first place among the files that are checked.
        yield options._replace(cwd=folder)
