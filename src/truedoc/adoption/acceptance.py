"""The first baseline, which has to hold wherever the project is checked next."""

from __future__ import annotations

from collections.abc import Callable

from truedoc.engine.baseline_file import read_baseline
from truedoc.engine.baseline_update import update_baseline
from truedoc.engine.options import Options
from truedoc.engine.plan import make_plan
from truedoc.engine.run import Checked


def accept_findings(options: Options, folder: str, check: Callable[[Options], Checked]) -> int:
    """Write a baseline for the whole project, and count its entries. `folder` is where the user stands."""
    plan = make_plan(options)
    checked = check(options)
    report = checked.report
    if folder != options.cwd and any((plan.root / path).is_relative_to(folder) for path in report.verified_by_file):
        # A group of findings is reported at its first place among the files that are checked.
        in_folder = check(options._replace(cwd=folder)).report.findings
        findings = {finding.fingerprint: finding for finding in (*in_folder, *report.findings)}
        withheld = tuple(finding for finding in report.withheld if finding.fingerprint not in findings)
        report = report._replace(findings=tuple(findings.values()), withheld=withheld)
    return update_baseline(read_baseline(plan.root), checked._replace(report=report), plan, prune=False).total
