"""Findings in the order and the groups in which a reviewer wants them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from truedoc.findings import Finding, Passage, Related
from truedoc.report.markdown.fitting import Group
from truedoc.report.markdown.markup import code, fenced, plain, prose
from truedoc.text import Location

_MOST_RELATED = 10
_OMISSIONS = frozenset({"missing-release-note", "undocumented-api", "docs-removed-early"})
"""The rules that tell of something that the docs don't say. Nothing stops working because of it."""

PathOf = Callable[[str], str]


class Section(NamedTuple):
    title: str | None
    groups: list[Group]


def by_file(findings: Sequence[Finding], path_of: PathOf, level: str = "###") -> list[Group]:
    files: defaultdict[str, list[str]] = defaultdict(list)
    for finding in findings:
        files[finding.path].append(_item(finding, path_of))
    return [Group(f"{level} {code(path_of(path))}", items) for path, items in files.items()]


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
        Section("### Other new findings", by_file(rest, path_of, "####")),
    ]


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


def _item(finding: Finding, path_of: PathOf) -> str:
    place = _place(finding.location, path_of)
    lines = [f"- **{finding.severity}** `{finding.rule}` at {place}: {prose(finding.message)}"]
    related = finding.related[:_MOST_RELATED]
    lines += [f"  - {_place(each.location, path_of)}: {prose(each.message)}" for each in related]
    if finding.help:
        first, _, rest = finding.help.partition("\n")
        lines.append(f"  - help: {prose(first)}")
        if rest.strip():
            lines += fenced(rest.strip("\n").split("\n"), indent=4)
    return "\n".join(lines)


def passage_item(passage: Passage, path_of: PathOf) -> str:
    place = _place(passage.location, path_of)
    if passage.has_url:
        place = f"[{place}]({passage.link})"
    title = f" ({plain(passage.title)})" if passage.title else ""
    first = f"- {place}{title}: {prose(passage.reason)} at {_place(passage.hunk, path_of)}"
    return "\n".join([first, *fenced(passage.diff, language="diff", indent=2)])


def _place(location: Location, path_of: PathOf) -> str:
    return code(f"{path_of(location.path)}:{location.line}")
