"""The number of findings of each cause and of each rule, for `--statistics`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from truedoc.findings import Finding, Report
from truedoc.findings.causes import Cause, by_cause
from truedoc.report import View
from truedoc.report.json import dumps
from truedoc.report.terminal import closing_lines, paint, place, printable

_MOST_SINGLE_CAUSES = 10
"""With more causes that have one place each, they are only counted."""


def render_statistics(report: Report, view: View, *, as_json: bool) -> str:
    counts = Counter((finding.rule, finding.family) for finding in report.findings)
    rows = sorted(counts.items(), key=lambda row: (-row[1], row[0]))
    causes = sorted(by_cause(report.findings), key=lambda cause: -len(cause.findings))
    if as_json:
        of_rule = _causes_of_each_rule(causes)
        return dumps(
            [
                {"rule": rule, "family": family, "count": count, "causes": of_rule[rule]}
                for (rule, family), count in rows
            ]
        )
    lines = []
    if causes:
        lines += [paint("By cause", "bold", view), *_cause_lines(causes, view), "", paint("By rule", "bold", view)]
        lines += [*(f"{count:>5}  {family:<9}  {rule}" for (rule, family), count in rows), ""]
    return "".join(f"{line}\n" for line in [*lines, *closing_lines(report, view)])


def _cause_lines(causes: Sequence[Cause], view: View) -> Iterator[str]:
    singles = sum(not cause.others for cause in causes)
    folded = singles if singles > _MOST_SINGLE_CAUSES else 0
    for cause in causes[: len(causes) - folded]:
        rules = ", ".join(dict.fromkeys(finding.rule for finding in cause.findings))
        where = f"{'first ' if cause.others else ''}at {place(cause.lead.location, view)}"
        yield f"{len(cause.findings):>5}  {printable(cause.lead.message)} ({rules}, {where})"
    if folded:
        yield f"{folded:>5}  findings that share their cause with no other"


def _causes_of_each_rule(causes: Sequence[Cause]) -> dict[str, list[dict[str, Any]]]:
    """A cause that several rules report is under each of them, with that rule's share."""
    shares: defaultdict[tuple[str, int], list[Finding]] = defaultdict(list)
    for number, cause in enumerate(causes):
        for finding in cause.findings:
            shares[finding.rule, number].append(finding)
    of_rule: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for share in sorted(shares.values(), key=len, reverse=True):
        first = share[0]
        row = {"count": len(share), "message": first.message, "path": first.path, "line": first.line}
        of_rule[first.rule].append(row)
    return of_rule
