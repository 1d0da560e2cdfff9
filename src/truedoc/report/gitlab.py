"""GitLab's Code Quality report."""

from __future__ import annotations

from truedoc.findings import Report
from truedoc.report import View
from truedoc.report.json import dumps
from truedoc.report.services import repository_paths
from truedoc.report.terminal import printable

_SEVERITIES = {"error": "major", "warning": "minor"}


def render(report: Report, view: View) -> str:
    path_of = repository_paths(view)
    return dumps(
        [
            {
                "description": printable(finding.message),
                "check_name": finding.rule,
                "fingerprint": finding.fingerprint,
                "severity": _SEVERITIES[finding.severity],
                "location": {
                    "path": path_of(finding.path),
                    "lines": {"begin": finding.line, "end": finding.location.end_line},
                },
            }
            for finding in report.findings
        ]
    )
