"""Workflow commands, which GitHub Actions shows as annotations."""

from __future__ import annotations

from truedoc.findings import Finding, Report
from truedoc.report import View
from truedoc.report.services import PathOf, details, repository_paths
from truedoc.report.terminal import place, printable


def render(report: Report, view: View) -> str:
    path_of = repository_paths(view)
    return "".join(_command(finding, path_of, view) for finding in report.findings)


def _command(finding: Finding, path_of: PathOf, view: View) -> str:
    path, line, column, end_line, end_column = finding.location
    properties = {"title": f"truedoc ({finding.rule})", "file": path_of(path), "line": line, "endLine": end_line}
    if line == end_line:  # GitHub takes columns only within one line
        properties |= {"col": column, "endColumn": end_column}
    # The log shows only the message, so the place is repeated in it.
    lines = [f"{place(finding.location, view)}: {printable(finding.message)}", *details(finding, path_of)]
    listed = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items())
    return f"::{finding.severity} {listed}::{'%0A'.join(line.replace('%', '%25') for line in lines)}\n"


def _property(text: str) -> str:
    for character in "%\r\n:,":
        text = text.replace(character, f"%{ord(character):02X}")
    return printable(text)
