"""The default format: each cause with the page and the code side by side, after rustc."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.findings import Finding, Passage, Report
from truedoc.findings.causes import Cause
from truedoc.report import View
from truedoc.report.causes import FurtherPlace, further_places, more_places, shelves
from truedoc.report.terminal import DIFF_STYLES, WHY_REREAD, closing_lines, paint, place, printable
from truedoc.text import Location
from truedoc.text.width import width

_WIDEST_EXCERPT = 140
_WIDEST_GLIMPSE = 72
"""How much of the line of a further place is shown."""


def render(report: Report, view: View) -> str:
    lines = []
    sections = shelves(report.findings)
    for shelf in sections:
        if len(sections) > 1 and not view.quiet:
            lines.append(paint(shelf.title, "bold", view) + f": {shelf.tally}\n")
        lines += [line for cause in shelf.causes for line in _cause(cause, view)]
    if report.reread and not view.quiet:
        lines.append(paint("Pages to reread", "bold", view) + f". {WHY_REREAD}\n")
        lines += [line for passage in report.reread for line in _passage(passage, view)]
    return "".join(f"{line}\n" for line in [*lines, *closing_lines(report, view)])


def _cause(cause: Cause, view: View) -> Iterator[str]:
    lead = cause.lead
    margin = " " * len(str(max([lead.line, *(related.location.line for related in lead.related)])))
    title = paint(f"{lead.severity}[{lead.rule}]", lead.severity, view)
    yield title + paint(f": {printable(lead.message)}", "bold", view)
    yield from _excerpt(lead.location, "^", "", lead.severity, margin, view)
    for related in lead.related:
        yield from _excerpt(related.location, "-", related.message, "gutter", margin, view)
    yield from _notes(lead, lead.help, margin, view)
    if cause.others:
        yield f"{margin} {paint('=', 'gutter', view)} {paint(more_places(cause), 'bold', view)}:"
        for further in further_places(cause):
            yield from _further_place(further, f"{margin}   ", view)
    yield ""


def _further_place(further: FurtherPlace, margin: str, view: View) -> Iterator[str]:
    finding = further.finding
    tags = f" ({', '.join(further.tags)})" if further.tags else ""
    about = printable(further.message) if further.message else _glimpse(finding, view)
    yield f"{margin}{paint('-->', 'gutter', view)} {place(finding.location, view)}{tags}  {about}".rstrip()
    if view.verbose:
        for related in finding.related:
            where = place(related.location, view)
            yield f"{margin}    {paint('=', 'gutter', view)} see {where}: {printable(related.message)}"
    yield from _notes(finding, further.help, f"{margin}   ", view)


def _glimpse(finding: Finding, view: View) -> str:
    """The text around a place."""
    source = view.source(finding.path)
    if source is None or finding.location.is_whole_file:
        return ""
    location, line = finding.location, source.line_text(finding.line)
    indent = min(len(line) - len(line.lstrip()), location.column - 1)
    location = location._replace(column=location.column - indent, end_column=location.end_column - indent)
    line, start, end = window(line[indent:], location, _WIDEST_GLIMPSE)
    return f"{line[:start]}{paint(line[start:end], finding.severity, view)}{line[end:]}"


def _notes(finding: Finding, advice: str | None, margin: str, view: View) -> Iterator[str]:
    sign = paint("=", "gutter", view)
    if advice:
        first, *rest = advice.split("\n")
        yield f"{margin} {sign} {paint('help', 'help', view)}: {printable(first)}"
        yield from (f"{margin} {paint('|', 'gutter', view)}       {printable(line)}".rstrip() for line in rest)
    if view.verbose or finding.confidence == "possible":
        yield f"{margin} {sign} {paint(finding.confidence, 'bold', view)}: {printable(finding.why)}"
    if view.verbose and finding.subject:
        yield f"{margin} {sign} {paint('subject', 'bold', view)}: {printable(finding.subject)}"


def _passage(passage: Passage, view: View) -> Iterator[str]:
    bar = paint("|", "gutter", view)
    yield f"{paint('reread', 'help', view)}: {paint(printable(passage.title or passage.location.path), 'bold', view)}"
    yield f" {paint('-->', 'gutter', view)} {place(passage.location, view)}"
    if passage.has_url:
        yield f"  {bar} {printable(passage.link)}"
    yield f" {paint('-->', 'gutter', view)} {place(passage.hunk, view)}: {printable(passage.reason)}"
    for line in passage.diff:
        yield f"  {bar} {paint(printable(line), DIFF_STYLES.get(line[0], 'gutter'), view)}"
    yield ""


def _excerpt(location: Location, mark: str, label: str, style: str, margin: str, view: View) -> Iterator[str]:
    bar = paint("|", "gutter", view)
    yield f"{margin}{paint('-->', 'gutter', view)} {place(location, view)}"
    # The first line of a module is often its licence, which says nothing of what the module lacks.
    source = None if label and location.is_whole_file else view.source(location.path)
    line = source.line_text(location.line) if source else ""
    if not line.strip():
        if label:
            yield f"{margin} {bar} {printable(label)}"
        return
    line, start, end = window(line, location)
    underline = f"{mark * max(1, width(line[start:end]))} {printable(label)}".rstrip()
    yield f"{margin} {bar}"
    yield f"{paint(str(location.line).rjust(len(margin)), 'gutter', view)} {bar} {line}"
    yield f"{margin} {bar} {' ' * width(line[:start])}{paint(underline, style, view)}"


def window(line: str, location: Location, widest: int = _WIDEST_EXCERPT) -> tuple[str, int, int]:
    """The printable part of a location's first line that is worth showing, and the span within it."""
    start = location.column - 1
    end = location.end_column - 1 if location.end_line == location.line else len(line)
    if len(line) > widest:
        low = max(0, min(start - widest // 3, len(line) - widest))
        high = low + widest
        opening = "…" if low else ""
        closing = "…" if high < len(line) else ""
        line = opening + line[low:high] + closing
        shift = len(opening) - low
        start, end = start + shift, min(end, high) + shift
    return printable(line), start, end
