"""Hides the findings that a project has accepted."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from truedoc.engine.baseline_file import Entry, accepted_entries
from truedoc.engine.sources import source_reader
from truedoc.findings import Finding, Report
from truedoc.text import Location, Source
from truedoc.workspace.disk import DiskTree

Reader = Callable[[str], Source | None]

_LONGEST_SUBJECT = 100
_START_OF_A_LONG_SUBJECT = 60
_CONTEXT_COLUMNS = 500
"""How much of a finding's line counts on either side of it. A notebook may be one line."""


def apply_baseline(report: Report, root: str | Path, source: Reader | None = None) -> Report:
    """The report without the findings that the baseline at `root` holds. `source` reads files that aren't saved.

    Give it all the findings of a file: it counts equal ones, to tell a second instance from the accepted one.
    """
    source = source or source_reader(DiskTree(Path(root)))
    entries = accepted_entries(Path(root), source)
    if not entries:
        return report
    accepted = pair_with_entries(report, entries, source)
    left = tuple(finding for finding in report.findings if finding.fingerprint not in accepted)
    withheld = tuple(finding for finding in report.withheld if finding.fingerprint not in accepted)
    habits = tuple(sorted(set(report.habits).intersection(finding.why for finding in withheld)))
    return report._replace(findings=left, withheld=withheld, habits=habits, baselined=len(report.findings) - len(left))


def pair_with_entries(report: Report, entries: Iterable[Entry], source: Reader) -> dict[str, Entry]:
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
    taken = set(accepted.values())
    spare = [entry for listed in entries_of.values() for entry in listed if entry not in taken]
    unaccepted = [finding for finding in report.findings if finding.fingerprint not in accepted]
    return accepted | _pair_by_name(unaccepted, spare, source)


def _pair_by_name(findings: Sequence[Finding], entries: Sequence[Entry], source: Reader) -> dict[str, Entry]:
    """The pairs about one name on an unchanged line, whatever their rules.

    Which rule reports a mistake, and how much of a dotted name its subject holds, differs between versions of truedoc.
    """
    spare: defaultdict[tuple[str, str], dict[str, list[Entry]]] = defaultdict(dict)
    for entry in sorted(entries, reverse=True):
        spare[entry.path, _last_word(entry.subject)].setdefault(entry.context, []).append(entry)
    accepted = {}
    for finding in findings if spare else ():
        by_context = spare.get((finding.path, _last_word(finding.subject)))
        if by_context and (same := by_context.get(context_of(finding.location, source))):
            accepted[finding.fingerprint] = same.pop()
    return accepted


def _last_word(subject: str) -> str:
    """`discard` for `Cart.discard`. A subject without a word stands for itself."""
    words: list[str] = re.findall(r"[\w-]+", subject)
    return words[-1] if words else subject


def _pair_equals(findings: Sequence[Finding], entries: Sequence[Entry], source: Reader) -> dict[str, Entry]:
    """The pairs of one file, rule and subject: in order, but first by the text of their lines if the counts differ."""
    accepted = {}
    if len(findings) != len(entries):
        by_context: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in reversed(entries):
            by_context[entry.context].append(entry)
        for finding in findings:
            if on_the_same_line := by_context[context_of(finding.location, source)]:
                accepted[finding.fingerprint] = on_the_same_line.pop()
        entries = sorted(entry for spare in by_context.values() for entry in spare)
    unpaired = [finding.fingerprint for finding in findings if finding.fingerprint not in accepted]
    return accepted | dict(zip(unpaired, entries, strict=False))


def entry_for(finding: Finding, source: Reader) -> Entry:
    return Entry(
        finding.path, finding.rule, _subject(finding), finding.fingerprint, context_of(finding.location, source)
    )


def _subject(finding: Finding) -> str:
    subject = finding.subject
    if len(subject) <= _LONGEST_SUBJECT:
        return subject
    return f"{subject[:_START_OF_A_LONG_SUBJECT]}... {_digest(subject, 16)}"


def context_of(place: Location, source: Reader) -> str:
    """A digest of the line around a place."""
    text = source(place.path)
    line = text.line_text(place.line) if text else ""
    column = place.column
    around = line[max(0, column - _CONTEXT_COLUMNS) : column + _CONTEXT_COLUMNS]
    return _digest("".join(around.split()), 8)


def _digest(text: str, length: int) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:length]
