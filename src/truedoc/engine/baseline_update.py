"""Writes the baseline: accepts a run's findings, and drops the entries that the run shows to be mended."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from truedoc.engine.barer import barer_reports, recalling_project
from truedoc.engine.baseline import Reader, context_of, entry_for, pair_with_entries
from truedoc.engine.baseline_file import Baseline, Entry, write_baseline
from truedoc.engine.inputs import Inputs, digest
from truedoc.engine.older_pages import pages_left_out
from truedoc.engine.plan import Plan
from truedoc.engine.run import Checked
from truedoc.engine.undecided import Undecided
from truedoc.findings import Finding
from truedoc.rules.catalogue import expand, rule_families
from truedoc.sites.tooling import submodules
from truedoc.text import Location, Source
from truedoc.text.paths import is_within


class Update(NamedTuple):
    total: int
    added: int
    dropped: int
    left_out: int
    """Findings that pruning did not accept."""
    undecided: int = 0
    """Entries that were kept since their rule couldn't tell."""
    for_barer: int = 0
    """Entries for what only a checkout without history, remotes or the environment reports."""


def update_baseline(old: Baseline, checked: Checked, plan: Plan, *, prune: bool) -> Update:
    """Accept a run's findings, or with `prune` only drop what it shows to be mended. Other entries stay.

    A finding below the run's lowest confidence gets no entry, but keeps the one that it has.
    """
    report, source = checked.report, checked.source
    accepted = pair_with_entries(report, old.entries, source)
    confirmed = set(accepted.values())
    kept = [*report.findings, *(finding for finding in report.withheld if finding.fingerprint in accepted)]

    def renewed(finding: Finding) -> Entry:
        # An entry that another rule's finding took may still be needed under its own rule, in another checkout.
        entry = accepted.get(finding.fingerprint)
        return entry if entry and entry.rule != finding.rule else entry_for(finding, source)

    current = list(confirmed) if prune else list(map(renewed, kept))

    judge = _Judge(checked, plan)
    spare = [entry for entry in old.entries if entry not in confirmed]
    unjudged = [entry for entry in spare if not judge.has_looked_for(entry)]
    undecided = [entry for entry in spare if judge.has_looked_for(entry) and judge.could_not_tell(entry)]
    entries = {entry.identity: entry for entry in [*unjudged, *undecided, *current]}
    mended = sorted(set(spare).difference(unjudged, undecided))

    for_barer = list(_for_barer_checkouts(plan, source, list(entries.values()), mended, prune=prune))
    for entry in for_barer:
        # Which of several equal findings is shown differs between checkouts, and fingerprints number the shown first.
        is_taken = entry.identity in entries
        distinct = entry._replace(fingerprint=digest(repr(entry))[: len(entry.fingerprint)]) if is_taken else entry
        entries[distinct.identity] = distinct
    write_baseline(old, entries.values())

    new = sum(finding.fingerprint not in accepted for finding in report.findings)
    return Update(
        total=len(entries),
        added=0 if prune else new + len(set(for_barer).difference(mended)),
        dropped=len(set(mended).difference(for_barer)),
        left_out=new if prune else 0,
        undecided=len(undecided),
        for_barer=len(for_barer),
    )


def _for_barer_checkouts(
    plan: Plan, source: Reader, entries: Sequence[Entry], mended: Sequence[Entry], *, prune: bool
) -> Iterator[Entry]:
    """The further entries that keep a barer checkout green: those of `mended` that it needs, and perhaps new ones."""
    if prune and not mended:
        return
    held, spare = list(entries), set(mended)
    for report in barer_reports(plan):
        accepted = pair_with_entries(report, held, source)
        shown = tuple(finding for finding in report.findings if finding.fingerprint not in accepted)
        revived = pair_with_entries(report._replace(findings=shown, withheld=()), sorted(spare), source)
        new = [] if prune else [entry_for(each, source) for each in shown if each.fingerprint not in revived]
        spare.difference_update(revived.values())
        held += [*revived.values(), *new]
    yield from held[len(entries) :]


class _Judge:
    """What a run can say of the entries for which it has no finding."""

    def __init__(self, checked: Checked, plan: Plan) -> None:
        report = checked.report
        inputs = Inputs(plan.tree())
        # It is that run which is judged, even if git would answer now.
        for key, failure in checked.git_failures:
            inputs.assume(key, failure)
        self._plan = plan
        self._source = checked.source
        self._rules = plan.rules
        self._project = recalling_project(plan, inputs)
        self._places = cache(Undecided(self._project, plan.root, report.unknown_claims).places)
        self._crashed = {(crash.path, crash.rule) for crash in report.crashes}
        self._unread = {finding.path for finding in report.findings if finding.rule == "unreadable-file"}
        self._unread |= {path for path, rule in self._crashed if rule == "unreadable-file"}
        self._unread.update(self._project.differences().left_out)
        self._unread.update(pages_left_out(self._project, plan))

    def has_looked_for(self, entry: Entry) -> bool:
        """Whether its rule ran on its file, or that file is gone."""
        path = entry.path
        if not self._plan.is_reported(path) or path in self._unread:
            return False
        if path.startswith("<"):
            if self._project.kind(path.partition("/")[0]) is None:
                return False
        elif not os.path.lexists(self._plan.root / path):
            return not self._lies_in_an_empty_submodule(path)
        return entry.rule in self._rules and self._crashed.isdisjoint({(path, entry.rule), ("", entry.rule)})

    def _lies_in_an_empty_submodule(self, path: str) -> bool:
        return any(is_within(path, each) and not self._project.listing(each) for each in submodules(self._project))

    def could_not_tell(self, entry: Entry) -> bool:
        """Whether the claim is still in its file, at a place where its rule lacked what it needs."""
        text = self._source(entry.path)
        if text is None or entry.rule not in self._rules:
            return False
        if entry.rule == "unused-suppression":
            return entry.subject in text.text and any(
                self._places(rule, entry.path) for rule in expand([entry.subject])
            )
        return any(self._is_at(entry, place, text) for place in self._places(entry.rule, entry.path))

    def _is_at(self, entry: Entry, place: Location, text: Source) -> bool:
        """Whether an entry may be about the claim at this place."""
        if rule_families()[entry.rule] == "link":
            # One line may hold many links, and each one's subject is what it says.
            written = text.text_at(place)
            if entry.subject not in written and written not in entry.subject:
                return False
        if context_of(place, self._source) == entry.context:
            return True
        lines = "\n".join(map(text.line_text, range(place.line, place.end_line + 1)))
        last_word = re.findall(r"\w+", entry.subject)[-1:]
        return set(last_word) <= set(re.findall(r"\w+", lines))
