"""A square for each file, by folder, that shows whether what it says about the code is verified, unknown or wrong."""

from __future__ import annotations

from collections import Counter, defaultdict

from truedoc.findings import Report
from truedoc.findings.coverage import PageCoverage
from truedoc.report.html.markup import text
from truedoc.report.unchecked import Reason, reasons_by_page
from truedoc.text.plurals import counted

_STATES = {
    "wrong": "wrong",
    "accepted": "wrong, but accepted",
    "unknown": "partly or wholly unknown",
    "verified": "verified",
    "linked": "only links",
    "silent": "no claims",
}
_RARE_STATES = ("accepted", "linked")
_LARGEST_GROUP = 120
_SMALLEST_GROUP = 8


def picture(report: Report) -> str:
    findings = Counter(finding.path for finding in report.findings)
    pages, reasons = report.coverage.pages, reasons_by_page(report.coverage)
    squares, states = {}, Counter[str]()
    for path in sorted({*pages, *findings}):
        page = pages.get(path, PageCoverage())
        state = _state(page, findings[path])
        states[state] += 1
        share = f" share{_quarters(page)}" if state == "unknown" else ""
        label = text(_label(path, page, findings[path], reasons.get(path, [])))
        # Only a square with findings is a tab stop, or a keyboard would need thousands of presses to get past.
        skip = "" if findings[path] else ' tabindex="-1"'
        squares[path] = f'<button class="page {state}{share}" data-path="{text(path)}" title="{label}"{skip}></button>'
    shown = [name for name in _STATES if states[name] or name not in _RARE_STATES]
    legend = "".join(f'<li><i class="page {name}"></i>{states[name]:,} {_STATES[name]}</li>' for name in shown)
    folders = "\n".join(
        f'<div class="folder"><code>{text(folder or "./")}</code>'
        f"<div>{''.join(map(squares.__getitem__, paths))}</div></div>"
        for folder, paths in sorted(_by_folder(list(squares)).items())
    )
    return f'<section><h2>Pages</h2><ul class="legend">{legend}</ul><div id="picture">{folders}</div></section>'


def _state(page: PageCoverage, findings: int) -> str:
    """The worst of a file's claims decides. Links alone don't make it green, nor does structure."""
    if findings:
        return "wrong"
    if page.both.unchecked:
        return "unknown"
    if page.both.wrong:
        return "accepted"
    if page.code.claims:
        return "verified"
    return "linked" if page.links.claims else "silent"


def _quarters(page: PageCoverage) -> int:
    """How far a square fills up: by the claims about the code, so that links can't make up for an unread command."""
    share = page.code if page.code.claims else page.links
    return min(3, 4 * share.checked // share.claims)


def _label(path: str, page: PageCoverage, findings: int, reasons: list[Reason]) -> str:
    total = page.both
    label = f"{path}: {counted(findings, 'finding')}, {total.verified:,} verified, {total.unchecked:,} unknown"
    return f"{label}. Above all: {reasons[0].text}" if reasons else label


def _by_folder(paths: list[str]) -> dict[str, list[str]]:
    """Groups the paths by top-level folder. In a large folder, each larger subfolder gets a group of its own."""
    groups, pending = {}, [("", paths)]
    while pending:
        folder, members = pending.pop()
        below: defaultdict[str, list[str]] = defaultdict(list)
        if not folder or len(members) > _LARGEST_GROUP:
            for path in members:
                below[path[: path.find("/", len(folder)) + 1]].append(path)
        apart = {name: each for name, each in below.items() if name and (not folder or len(each) >= _SMALLEST_GROUP)}
        pending += apart.items()
        if rest := sorted(set(members).difference(*apart.values())):
            groups[folder] = rest
    return groups
