"""A summary for a pull request comment or a job summary."""

from __future__ import annotations

from collections import Counter
from itertools import islice

from truedoc.findings import Report
from truedoc.report import View
from truedoc.report.markdown.fitting import Group, fit, size
from truedoc.report.markdown.markup import code, prose
from truedoc.report.markdown.sections import Section, by_audience, by_edit, passage_item, reason_group
from truedoc.report.prose import with_flags_as_code
from truedoc.report.services import repository_paths
from truedoc.report.terminal import WHY_REREAD, claims_checked, habits, notes, unparsed, verdict
from truedoc.report.unchecked import by_reason, counted_claims
from truedoc.text.plurals import counted

MAX_BYTES = 60_000
"""GitHub refuses a comment of more than 65,536 characters."""

_MOST_HABITS = 3
_ROOM_FOR_REMARKS = 6_000
_ROOM_FOR_PASSAGES = 10_000
_ROOM_FOR_UNKNOWNS = 15_000
_ROOM_FOR_THE_COUNT = 100
_MOST_FINDINGS_AT_A_GLANCE = 10
"""A change with more gets a table of its rules."""


def render(report: Report, view: View) -> str:
    path_of = repository_paths(view)
    opening = [f"## truedoc: changes since {code(view.since)}" if view.since else "## truedoc"]
    opening.append(f"**{verdict(report, view)}**")
    if report.crashes:
        opening.append(f"**The check is incomplete:** truedoc met {counted(len(report.crashes), 'internal error')}.")
    if view.since:
        sections = by_edit(report.findings, path_of)
        table = [_table(report)] if len(report.findings) > _MOST_FINDINGS_AT_A_GLANCE else []
        closing = [*_passages(report, view), "### Summary", *table, *_remarks(report, view)]
    else:
        sections = by_audience(report.findings, path_of)
        opening += _remarks(report, view)
        closing = ["### Summary", _table(report)] if report.findings else []
    if view.show_unknown:
        closing = [*_unknowns(report, view), *closing]
    body = _findings(sections, MAX_BYTES - size([*opening, *closing]))
    return "\n\n".join([*opening, *body, *closing]) + "\n"


def _findings(sections: list[Section], room: int) -> list[str]:
    room -= _ROOM_FOR_THE_COUNT + size([section.title for section in sections])
    fitted = fit([group for section in sections for group in section.groups], room)
    by_group = iter(fitted.by_group)
    parts: list[str] = []
    for title, groups in sections:
        if shown := [part for each in islice(by_group, len(groups)) for part in each]:
            parts += [title, *shown]
    if fitted.left_out:
        parts.append(f"{counted(fitted.left_out, 'more finding')} did not fit: run `truedoc check`.")
    return parts


def _passages(report: Report, view: View) -> list[str]:
    path_of = repository_paths(view)
    items = fit([Group(None, [passage_item(each, path_of) for each in report.reread])], _ROOM_FOR_PASSAGES).parts
    return ["### Pages to reread", WHY_REREAD, *items] if items else []


def _unknowns(report: Report, view: View) -> list[str]:
    path_of = repository_paths(view)
    groups = [reason_group(each, view, path_of) for each in by_reason(counted_claims(report.coverage))]
    fitted = fit(groups, _ROOM_FOR_UNKNOWNS)
    rest = ["Not all of them fit: run `truedoc coverage --show-unknown`."] if fitted.left_out else []
    return ["### Could not be checked", *fitted.parts, *rest] if groups else []


def _remarks(report: Report, view: View) -> list[str]:
    """How much was checked, and what was left out."""
    flagged = map(with_flags_as_code, notes(report, view))
    quoting = [*islice(habits(report), _MOST_HABITS), *unparsed(report, view)]
    fitted = fit([Group(None, [prose(each) for each in quoting])], _ROOM_FOR_REMARKS)
    return [" ".join([f"{claims_checked(report)}.", *flagged]), *fitted.parts]


def _table(report: Report) -> str:
    counts = Counter((finding.rule, finding.severity) for finding in report.findings)
    rows = sorted(counts.items(), key=lambda row: (-row[1], row[0]))
    lines = [f"| `{rule}` | {severity} | {count:,} |" for (rule, severity), count in rows]
    return "\n".join(["| Rule | Severity | Findings |", "|---|---|--:|", *lines])
