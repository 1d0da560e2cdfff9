"""Which findings have one cause, and which causes hurt readers most.

A cause is what one decision or one edit of the code explains: the same missing page, name or option, in however many
places. `Grounds.cause` is something else, a population of like claims that is counted.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from truedoc.findings.harm import urgency
from truedoc.findings.report import Finding
from truedoc.text import Location


class Cause(NamedTuple):
    findings: tuple[Finding, ...]
    """The one that hurts most comes first. The others follow by audience, and then by place."""

    @property
    def lead(self) -> Finding:
        """The finding that stands for all of them."""
        return self.findings[0]

    @property
    def others(self) -> tuple[Finding, ...]:
        return self.findings[1:]


def by_cause(findings: Sequence[Finding]) -> list[Cause]:
    """Each finding in exactly one cause, with the causes that hurt most first.

    Of two that hurt alike, the one with more places comes first.
    """
    causes = [_cause([findings[index] for index in members]) for members in _partition(findings)]
    return sorted(causes, key=lambda cause: (urgency(cause.lead), -len(cause.findings), cause.lead.location))


def _cause(findings: list[Finding]) -> Cause:
    # A break is itself the cause of what goes wrong on the pages.
    lead = min(findings, key=lambda each: (each.family != "change", urgency(each), each.location))
    others = sorted((each for each in findings if each is not lead), key=_reading_order)
    return Cause((lead, *others))


def _reading_order(finding: Finding) -> tuple[int, Location]:
    return urgency(finding).audience, finding.location


def _partition(findings: Sequence[Finding]) -> list[list[int]]:
    """The indexes of the findings, in the sets that their origins tie together."""
    owned = {origin.key for finding in findings for origin in finding.origins if origin.is_own}
    sharers: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
    for index, finding in enumerate(findings):
        for origin in finding.origins:
            if origin.key in owned:
                sharers[origin.quorum, origin.key].append(index)
            if finding.edit:  # What one edit did to one name is no chance.
                sharers[1, f"{origin.key} {finding.edit}"].append(index)
    sets = _DisjointSets(len(findings))
    # The firmest ties come first, so that a quorum counts causes and not the repeats of one.
    for (quorum, _), members in sorted(sharers.items()):
        if len(set(map(sets.root, members))) >= quorum:
            sets.join(members)
    partition: defaultdict[int, list[int]] = defaultdict(list)
    for index in range(len(findings)):
        partition[sets.root(index)].append(index)
    return list(partition.values())


class _DisjointSets:
    """Union-find over the numbers below a size."""

    def __init__(self, size: int) -> None:
        self._parents = list(range(size))

    def root(self, member: int) -> int:
        parents = self._parents
        while parents[member] != member:
            parents[member] = parents[parents[member]]
            member = parents[member]
        return member

    def join(self, members: Sequence[int]) -> None:
        first = self.root(members[0])
        for member in members:
            self._parents[self.root(member)] = first
