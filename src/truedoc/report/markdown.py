"""A summary for a pull request comment or a job summary. Text from the repository never becomes markup."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from truedoc.findings import Finding, Report
from truedoc.report import View
from truedoc.report.prose import pieces
from truedoc.report.services import repository_paths
from truedoc.report.terminal import habits, notes, printable, unparsed, verbatim, verdict
from truedoc.text.plurals import counted
from truedoc.text.regex import regex

MAX_BYTES = 60_000
"""GitHub refuses a comment of more than 65,536 characters."""

_LONGEST_TEXT = 2000
_MOST_RELATED = 10
_MOST_HABITS = 3
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_PUNCTUATION = regex(r"[][\\`*_~|$!#&<>{}]")
# GitHub makes links of URLs, @people and #issues, and pictures of :names:, even where they are escaped.
_AUTOMATIC = regex(r"(?<=[@#:])(?=[\w/+-])|(?<=www)(?=\.)|(?<=GH-)(?=\d)", re.IGNORECASE)


def render(report: Report, view: View) -> str:
    title = f"## truedoc: changes since {_code(view.since)}" if view.since else "## truedoc"
    claims = f"{counted(sum(report.verified.values()), 'claim')} verified, {len(report.unknown_claims):,} could not be"
    flagged = (re.sub(r"--[a-z-]+(?: --[a-z-]+| likely| possible)?", r"`\g<0>`", note) for note in notes(report, view))
    parts = [title, " ".join([f"**{verdict(report, view)}**", f"{claims} checked.", *flagged])]
    parts += map(_prose, islice(habits(report), _MOST_HABITS))
    parts += map(_prose, unparsed(report, view))
    if report.crashes:
        parts.append(f"**The check is incomplete:** truedoc met {counted(len(report.crashes), 'internal error')}.")
    if report.findings:
        parts.append(_table(report))
    room = MAX_BYTES - sum(len(part.encode()) for part in parts)
    for shown, entry in enumerate(_entries(report, repository_paths(view))):
        room -= len(entry.encode()) + 2
        if room < 0:
            parts.append(f"{counted(len(report.findings) - shown, 'more finding')} did not fit: run `truedoc check`.")
            break
        parts.append(entry)
    return "\n\n".join(parts) + "\n"


def _table(report: Report) -> str:
    counts = Counter((finding.rule, finding.severity) for finding in report.findings)
    rows = sorted(counts.items(), key=lambda row: (-row[1], row[0]))
    lines = [f"| `{rule}` | {severity} | {count:,} |" for (rule, severity), count in rows]
    return "\n".join(["| Rule | Severity | Findings |", "|---|---|--:|", *lines])


def _entries(report: Report, path_of: Callable[[str], str]) -> Iterator[str]:
    """The Markdown of each finding, with the heading that it opens. What a change does to users comes first."""
    last = None
    for finding in sorted(report.findings, key=lambda finding: finding.family != "change"):
        heading = "What the change means for users" if finding.family == "change" else _code(path_of(finding.path))
        yield ("" if heading == last else f"### {heading}\n\n") + "\n".join(_item(finding, path_of))
        last = heading


def _item(finding: Finding, path_of: Callable[[str], str]) -> Iterator[str]:
    place = _code(f"{path_of(finding.path)}:{finding.line}")
    yield f"- **{finding.severity}** `{finding.rule}` at {place}: {_prose(finding.message)}"
    for related in finding.related[:_MOST_RELATED]:
        yield f"  - {_code(f'{path_of(related.location.path)}:{related.location.line}')}: {_prose(related.message)}"
    if finding.help:
        first, _, rest = finding.help.partition("\n")
        yield f"  - help: {_prose(first)}"
        if rest.strip():
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", rest))])
            lines = ["", fence, *map(verbatim, rest.strip("\n").split("\n")), fence]
            yield from (f"    {line}".rstrip() for line in lines)


def _prose(text: str) -> str:
    """A message, with its `code` as code and all the rest as plain text."""
    parts = pieces(text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…")
    # Two code spans with nothing between them would read as one with other bounds.
    return "".join(_code(part) if is_code else _plain(part) or "\u2060" for part, is_code in parts).strip("\u2060")


def _code(text: str) -> str:
    # Not every renderer ranks a code span above tags and links, so those are escaped instead.
    if re.search(r"[`<]|\]\(|\\$", text) or text != text.strip():
        return f"<code>{_escaped(printable(text))}</code>"
    return f"`{printable(text)}`"


def _plain(text: str) -> str:
    return _escaped(_AUTOMATIC.sub("\u2060", printable(text)))


def _escaped(text: str) -> str:
    return _PUNCTUATION.sub(lambda match: _ENTITIES.get(match[0], "\\" + match[0]), text).replace("](", "]\\(")
