"""One line for each finding."""

from __future__ import annotations

from truedoc.findings import Report
from truedoc.report import View
from truedoc.report.terminal import closing_lines, paint, place, printable


def render(report: Report, view: View) -> str:
    lines = [
        f"{paint(place(finding.location, view), 'bold', view)}: "
        f"{paint(f'{finding.severity}[{finding.rule}]', finding.severity, view)} {printable(finding.message)}"
        + (f" ({finding.confidence}: {printable(finding.why)})" if view.verbose else "")
        for finding in report.findings
    ]
    return "".join(f"{line}\n" for line in [*lines, *closing_lines(report, view)])
