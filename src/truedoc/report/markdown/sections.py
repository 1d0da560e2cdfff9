"""Findings in the order and the groups in which a reviewer wants them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from truedoc.findings import Finding, Passage, Related
from truedoc.findings.causes import Cause, by_cause
from truedoc.report import View
from truedoc.report.causes import FurtherPlace, further_places, more_places, shelves
from truedoc.report.markdown.fitting import Group
from truedoc.report.markdown.markup import code, fenced, plain, prose
from truedoc.report.services import PathOf
from truedoc.report.unchecked import Reason
from truedoc.text import Location
from truedoc.text.plurals import counted

_MOST_RELATED = 10
_OMISSIONS = frozenset({"missing-release-note", "undocumented-api", "docs-removed-early"})
"""The rules that tell of something that the docs don't say. Nothing stops working because of it."""


class Section(NamedTuple):
    title: str
    groups: list[Group]


def by_audience(findings: Sequence[Finding], path_of: PathOf) -> list[Section]:
    """A section for each kind of docs, with a group for each cause."""
    return [
        Section(f"### {shelf.title}: {shelf.tally}", [_of_a_cause(cause, path_of) for cause in shelf.causes])
        for shelf in shelves(findings)
    ]


def by_edit(findings: Sequence[Finding], path_of: PathOf) -> list[Section]:
    """What a change breaks, what it leaves undocumented, and the rest. The first two have a group for each edit."""
    caused: defaultdict[Location, list[Finding]] = defaultdict(list)
    rest = []
    for finding in sorted(findings, key=_urgency):
        if finding.edit:
            caused[finding.edit].append(finding)
        else:
            rest.append(finding)
    breaks: list[Group] = []
    omissions: list[Group] = []
    for edit, effects in sorted(caused.items(), key=lambda pair: (_urgency(pair[1][0]), -len(pair[1]), pair[0])):
        section = omissions if effects[0].rule in _OMISSIONS else breaks
        section.append(_of_an_edit(edit, effects, path_of))
    return [
        Section("### What breaks", breaks),
        Section("### What the docs don't say", omissions),
        Section("### Other new findings", _by_file(by_cause(rest), path_of)),
    ]


def _by_file(causes: Sequence[Cause], path_of: PathOf) -> list[Group]:
    """Each cause under the file of its worst place."""
    files: defaultdict[str, list[Group]] = defaultdict(list)
    for cause in causes:
        groups = files[cause.lead.path]
        heading = None if groups else f"#### {code(path_of(cause.lead.path))}"
        groups.append(_of_a_cause(cause, path_of)._replace(heading=heading))
    return [group for groups in files.values() for group in groups]


def _urgency(finding: Finding) -> tuple[bool, bool, bool]:
    """What breaks users' code comes first, then the pages that became wrong, errors before warnings."""
    return finding.rule in _OMISSIONS, finding.family != "change", finding.severity != "error"


def _of_an_edit(edit: Location, effects: Sequence[Finding], path_of: PathOf) -> Group:
    """What an earlier finding of the group has said is not repeated."""
    said: set[Related | str | None] = set()
    items = []
    for finding in effects:
        related = tuple(each for each in finding.related if each not in said)
        advice = None if finding.help in said else finding.help
        items.append(_item(finding._replace(related=related, help=advice), path_of))
        said.update(finding.related, [finding.help])
    return Group(f"#### The edit at {_place(edit, path_of)}", items)


def _of_a_cause(cause: Cause, path_of: PathOf) -> Group:
    lead = _item(cause.lead, path_of)
    if not cause.others:
        return Group(None, [lead])
    places = [_further_item(further, path_of) for further in further_places(cause)]
    return Group(None, [f"{lead}\n  - {more_places(cause)}:", *places], is_nested=True)


def _further_item(further: FurtherPlace, path_of: PathOf) -> str:
    item = f"    - {_place(further.finding.location, path_of)}"
    if further.tags:
        item += f" ({', '.join(further.tags)})"
    if further.message:
        item += f": {prose(further.message)}"
    return "\n".join([item, *_help(further.help, indent=6)])


def _item(finding: Finding, path_of: PathOf) -> str:
    place = _place(finding.location, path_of)
    lines = [f"- **{finding.severity}** `{finding.rule}` at {place}: {prose(finding.message)}"]
    related = finding.related[:_MOST_RELATED]
    lines += [f"  - {_place(each.location, path_of)}: {prose(each.message)}" for each in related]
    return "\n".join([*lines, *_help(finding.help, indent=2)])


def _help(advice: str | None, *, indent: int) -> list[str]:
    if not advice:
        return []
    first, _, rest = advice.partition("\n")
    block = fenced(rest.strip("\n").split("\n"), indent=indent + 2) if rest.strip() else []
    return [f"{' ' * indent}- help: {prose(first)}", *block]


def passage_item(passage: Passage, path_of: PathOf) -> str:
    place = _place(passage.location, path_of)
    if passage.has_url:
        place = f"[{place}]({passage.link})"
    title = f" ({plain(passage.title)})" if passage.title else ""
    first = f"- {place}{title}: {prose(passage.reason)} at {_place(passage.hunk, path_of)}"
    return "\n".join([first, *fenced(passage.diff, language="diff", indent=2)])


def reason_group(reason: Reason, view: View, path_of: PathOf) -> Group:
    """Why claims weren't checked and the cure, with their places beneath."""
    cure = [f"  - cure: {prose(reason.cure.advice)}"] if reason.cure else []
    entries = ["\n".join([f"- {prose(reason.text)}", *cure, f"  - in {counted(len(reason.claims), 'place')}:"])]
    for claim in reason.claims:
        detail = reason.detail_of(claim, view)
        entries.append(f"    - {_place(claim.location, path_of)}" + (f": {prose(detail)}" if detail else ""))
    return Group(None, entries, is_nested=True)


def _place(location: Location, path_of: PathOf) -> str:
    return code(f"{path_of(location.path)}:{location.line}")
