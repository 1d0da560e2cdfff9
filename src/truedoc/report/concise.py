"""One line for each finding, and for each unchecked claim."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.findings import Report
from truedoc.findings.coverage import Coverage
from truedoc.report import View
from truedoc.report.terminal import cure_lines, paint, place, printable, summary_lines
from truedoc.report.unchecked import by_reason, counted_claims, uncounted_claims


def render(report: Report, view: View) -> str:
    lines = [
        f"{paint(place(finding.location, view), 'bold', view)}: "
        f"{paint(f'{finding.severity}[{finding.rule}]', finding.severity, view)} {printable(finding.message)}"
        + (f" ({finding.confidence}: {printable(finding.why)})" if view.verbose else "")
        for finding in report.findings
    ]
    if view.show_unknown:
        lines += _unknown_rows(report.coverage, view)
    return "".join(f"{line}\n" for line in [*lines, *summary_lines(report, view)])


def _unknown_rows(coverage: Coverage, view: View) -> Iterator[str]:
    """The rows of one reason stand together, above their cure."""
    for reason in (*by_reason(counted_claims(coverage)), *by_reason(uncounted_claims(coverage))):
        for claim in reason.claims:
            yield f"{place(claim.location, view)}: unknown[{claim.family}] {printable(claim.reason)}"
        if not view.quiet:
            yield from cure_lines(reason, view, indent=2)
