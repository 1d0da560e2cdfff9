"""Fixes as another program must apply them."""

from __future__ import annotations

from truedoc.findings import Finding, Fix, Report
from truedoc.report import View


def with_written_fixes(report: Report, view: View) -> list[tuple[Finding, Fix | None]]:
    """Each finding with its fix, whose text is escaped for the notebook or docstring that it goes into."""
    if not any(finding.fix for finding in report.findings):
        return [(finding, None) for finding in report.findings]
    from truedoc.engine.fixes.escaping import Escaper

    escaper = Escaper(view.source)
    return [(finding, finding.fix and escaper.as_written(finding.fix)) for finding in report.findings]
