"""The default format: each finding with the page and the code side by side, after rustc."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.findings import Finding, Passage, Report
from truedoc.report import View
from truedoc.report.terminal import DIFF_STYLES, WHY_REREAD, closing_lines, paint, place, printable
from truedoc.text import Location
from truedoc.text.width import width

_WIDEST_EXCERPT = 140


def render(report: Report, view: View) -> str:
    lines = [line for finding in report.findings for line in _finding(finding, view)]
    if report.reread and not view.quiet:
        lines.append(paint("Pages to reread", "bold", view) + f". {WHY_REREAD}\n")
        lines += [line for passage in report.reread for line in _passage(passage, view)]
    return "".join(f"{line}\n" for line in [*lines, *closing_lines(report, view)])


def _finding(finding: Finding, view: View) -> Iterator[str]:
    margin = " " * len(str(max([finding.line, *(related.location.line for related in finding.related)])))
    title = paint(f"{finding.severity}[{finding.rule}]", finding.severity, view)
    yield title + paint(f": {printable(finding.message)}", "bold", view)
    yield from _excerpt(finding.location, "^", "", finding.severity, margin, view)
    for related in finding.related:
        yield from _excerpt(related.location, "-", related.message, "gutter", margin, view)
    if finding.help:
        first, *rest = finding.help.split("\n")
        yield f"{margin} {paint('=', 'gutter', view)} {paint('help', 'help', view)}: {printable(first)}"
        yield from (f"{margin} {paint('|', 'gutter', view)}       {printable(line)}".rstrip() for line in rest)
    if view.verbose or finding.confidence == "possible":
        level = paint(finding.confidence, "bold", view)
        yield f"{margin} {paint('=', 'gutter', view)} {level}: {printable(finding.why)}"
    yield ""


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
    source = view.source(location.path)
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


def window(line: str, location: Location) -> tuple[str, int, int]:
    """The printable part of a location's first line that is worth showing, and the span within it."""
    start = location.column - 1
    end = location.end_column - 1 if location.end_line == location.line else len(line)
    if len(line) > _WIDEST_EXCERPT:
        low = max(0, min(start - _WIDEST_EXCERPT // 3, len(line) - _WIDEST_EXCERPT))
        high = low + _WIDEST_EXCERPT
        opening = "…" if low else ""
        closing = "…" if high < len(line) else ""
        line = opening + line[low:high] + closing
        shift = len(opening) - low
        start, end = start + shift, min(end, high) + shift
    return printable(line), start, end
