"""Hides the findings that a project has accepted, and keeps the list of them up to date."""

from __future__ import annotations

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from truedoc.engine.baseline_file import Baseline, Entry, read_baseline, write_baseline
from truedoc.engine.sources import source_reader
from truedoc.findings import Finding, Report
from truedoc.text import Source
from truedoc.workspace.disk import DiskTree

if TYPE_CHECKING:
    from truedoc.engine.plan import Plan

Reader = Callable[[str], Source | None]

_LONGEST_SUBJECT = 100
_START_OF_A_LONG_SUBJECT = 60
_CONTEXT_COLUMNS = 500
"""How much of a finding's line counts on either side of it. A notebook may be one line."""


class Update(NamedTuple):
    total: int
    added: int
    dropped: int
    left_out: int
    """Findings that pruning did not accept."""


def apply_baseline(report: Report, root: str | Path, source: Reader | None = None) -> Report:
    """The report without the findings that the baseline at `root` holds. `source` reads files that aren't saved.

    Give it all the findings of a file: it counts equal ones, to tell a second instance from the accepted one.
    """
    entries = read_baseline(Path(root)).entries
    if not entries:
        return report
    accepted = _pair(report, entries, source or source_reader(DiskTree(Path(root))))
    left = tuple(finding for finding in report.findings if finding.fingerprint not in accepted)
    withheld = tuple(finding for finding in report.withheld if finding.fingerprint not in accepted)
    habits = tuple(sorted(set(report.habits).intersection(finding.why for finding in withheld)))
    return report._replace(findings=left, withheld=withheld, habits=habits, baselined=len(report.findings) - len(left))


def update_baseline(old: Baseline, report: Report, plan: Plan, source: Reader, *, prune: bool) -> Update:
    """Accept a run's findings, or with `prune` only drop what it shows to be mended. Other entries stay.

    A finding below the run's lowest confidence gets no entry, but keeps the one that it has.
    """
    accepted = _pair(report, old.entries, source)
    unread = {finding.path for finding in report.findings if finding.rule == "unreadable-file"}
    crashed = {(crash.path, crash.rule) for crash in report.crashes}
    unread |= {path for path, rule in crashed if rule == "unreadable-file"}

    def is_mended(entry: Entry) -> bool:
        if not plan.is_reported(entry.path) or entry.path in unread:
            return False
        if not entry.path.startswith("<") and not os.path.lexists(plan.root / entry.path):
            return True
        return entry.rule in plan.rules and crashed.isdisjoint({(entry.path, entry.rule), ("", entry.rule)})

    confirmed = set(accepted.values())
    unjudged = [entry for entry in old.entries if entry not in confirmed and not is_mended(entry)]
    kept = [*report.findings, *(finding for finding in report.withheld if finding.fingerprint in accepted)]
    current = list(confirmed) if prune else [_entry(finding, source) for finding in kept]
    entries = {entry.identity: entry for entry in [*unjudged, *current]}.values()
    write_baseline(old, entries)
    new = sum(finding.fingerprint not in accepted for finding in report.findings)
    dropped = len(old.entries) - len(confirmed) - len(unjudged)
    if prune:
        return Update(total=len(entries), added=0, dropped=dropped, left_out=new)
    return Update(total=len(entries), added=new, dropped=dropped, left_out=0)


def _pair(report: Report, entries: Iterable[Entry], source: Reader) -> dict[str, Entry]:
    """The entry that accepts each accepted finding, by fingerprint. An entry accepts one finding at most."""
    entries_of: defaultdict[tuple[str, ...], list[Entry]] = defaultdict(list)
    for entry in entries:
        entries_of[entry.path, entry.rule, entry.subject].append(entry)
    findings_of: defaultdict[tuple[str, ...], list[Finding]] = defaultdict(list)
    # The shown ones come first, so that an entry whose line was edited goes to one of them.
    for finding in (*report.findings, *report.withheld):
        findings_of[finding.path, finding.rule, _subject(finding)].append(finding)
    accepted: dict[str, Entry] = {}
    for key in findings_of.keys() & entries_of.keys():
        accepted |= _pair_equals(findings_of[key], entries_of[key], source)
    return accepted


def _pair_equals(findings: Sequence[Finding], entries: Sequence[Entry], source: Reader) -> dict[str, Entry]:
    """`_pair` for one file, rule and subject: in order, but first by the text of their lines if the counts differ."""
    accepted = {}
    if len(findings) != len(entries):
        by_context: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in reversed(entries):
            by_context[entry.context].append(entry)
        for finding in findings:
            if on_the_same_line := by_context[_context(finding, source)]:
                accepted[finding.fingerprint] = on_the_same_line.pop()
        entries = sorted(entry for spare in by_context.values() for entry in spare)
    unpaired = [finding.fingerprint for finding in findings if finding.fingerprint not in accepted]
    return accepted | dict(zip(unpaired, entries, strict=False))


def _entry(finding: Finding, source: Reader) -> Entry:
    return Entry(finding.path, finding.rule, _subject(finding), finding.fingerprint, _context(finding, source))


def _subject(finding: Finding) -> str:
    subject = finding.subject
    if len(subject) <= _LONGEST_SUBJECT:
        return subject
    return f"{subject[:_START_OF_A_LONG_SUBJECT]}... {_digest(subject, 16)}"


def _context(finding: Finding, source: Reader) -> str:
    text = source(finding.path)
    line = text.line_text(finding.line) if text else ""
    column = finding.location.column
    around = line[max(0, column - _CONTEXT_COLUMNS) : column + _CONTEXT_COLUMNS]
    return _digest("".join(around.split()), 8)


def _digest(text: str, length: int) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:length]
