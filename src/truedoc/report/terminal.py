"""What the formats for people share: colour, safe text, and the closing summary."""

from __future__ import annotations

import posixpath
from collections import Counter
from collections.abc import Iterator

from truedoc.findings import Report
from truedoc.findings.coverage import Coverage
from truedoc.findings.grounds import LEVELS
from truedoc.report import View
from truedoc.report.unchecked import NOT_COUNTED, Reason, by_reason, counted_claims, uncounted_claims
from truedoc.text import Location
from truedoc.text.plurals import counted
from truedoc.text.regex import regex

WHY_REREAD = "These passages describe code that this change altered, and it left them as they were."
DIFF_STYLES = {"+": "added", "-": "removed"}

_MOST_UNPARSED = 10
_MOST_UNREAD_PROGRAMS = 3
_STYLES = {
    "error": "1;31", "warning": "1;33", "gutter": "1;34", "bold": "1", "help": "1;36", "good": "1;32",
    "added": "32", "removed": "31",
}  # fmt: skip
# Controls, direction overrides and lone surrogates; and `##[`, which starts a workflow command anywhere in a log line.
_UNSAFE = regex("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]|(?<=#)#(?=\\[|vso\\[)")
_COMMAND = regex(r"\s*::[\w-]+(?: .*)?::")


def printable(text: str) -> str:
    """The text with each character that could steer a terminal or a log replaced by one that can't."""
    return _UNSAFE.sub(lambda match: {"\t": " ", "\n": " ", "#": "＃"}.get(match[0], "\ufffd"), text)


def verbatim(line: str) -> str:
    """The line made safe to print with no gutter before it. Tabs stay, and it can't pass for a workflow command."""
    shown = "\t".join(map(printable, line.split("\t")))
    return shown.replace("::", ":\ufffd", 1) if _COMMAND.match(shown) else shown


def paint(text: str, style: str, view: View) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if view.color and text else text


def place(location: Location, view: View) -> str:
    return f"{shown_path(location.path, view)}:{location.line}:{location.column}"


def shown_path(path: str, view: View) -> str:
    if view.prefix and not path.startswith("<"):
        path = posixpath.relpath(posixpath.join(view.prefix, path))
    # A log line that starts with `::` is a workflow command.
    guard = "./" if path.lstrip().startswith("::") else ""
    return guard + printable(path)


def verdict(report: Report, view: View) -> str:
    severities = Counter(finding.severity for finding in report.findings)
    found = " and ".join(counted(number, severity) for severity, number in sorted(severities.items()))
    files = counted(report.files, "file")
    if found:
        return f"Found {found} in {files}."
    return f"Nothing {'new' if report.baselined or view.since else 'wrong'} in {files}."


def notes(report: Report, view: View) -> Iterator[str]:
    """The sentences that say what could be fixed, what is hidden, and what was left out."""
    fixes = Counter(finding.fix.safety for finding in report.findings if finding.fix)
    safe, unsafe = fixes["safe"], fixes["unsafe"]
    if unsafe and (view.unsafe_fixes or not safe):
        yield f"{safe + unsafe:,} fixable with --fix --unsafe-fixes."
    elif safe:
        yield f"{safe:,} fixable with --fix" + (f" ({unsafe:,} more with --unsafe-fixes)." if unsafe else ".")
    if report.baselined:
        yield f"The baseline hides {counted(report.baselined, 'older finding')} (--no-baseline shows all)."
    if report.allowed:
        yield f"The `allow` setting hides {counted(report.allowed, 'finding')}."
    withheld = Counter(finding.confidence for finding in report.withheld)
    if levels := [level for level in LEVELS if withheld[level]]:
        listed = " and ".join(counted(withheld[level], f"{level} finding") for level in levels)
        yield f"Too uncertain to show: {listed} (see --min-confidence {levels[-1]})."
    yield from older_pages_note(report.coverage)


def older_pages_note(coverage: Coverage) -> Iterator[str]:
    if coverage.older_pages:
        pages = counted(coverage.older_pages, "page")
        yield f"Left out: {pages} of older versions (name their folder, or pass --min-confidence possible)."


def habits(report: Report) -> Iterator[str]:
    """The sentences that say which kinds of claim are taken to be misread. They quote the repository."""
    return (f"Not shown: {habit}." for habit in report.habits)


def unparsed(report: Report, view: View) -> Iterator[str]:
    """The sentences that name the modules and programs which weren't read. They quote the repository."""
    for module in report.unparsed[:_MOST_UNPARSED]:
        where, claims = place(module.location, view).rpartition(":")[0], counted(module.claims, "claim")
        yield f"Not read, so {claims} could not be checked: `{where}`: {module.reason}."
    if rest := len(report.unparsed[_MOST_UNPARSED:]):
        yield f"Not read: {counted(rest, 'more module')} (--show-unknown names them)."
    for program in report.unread_programs[:_MOST_UNREAD_PROGRAMS]:
        where, claims = place(program.location, view).rpartition(":")[0], counted(program.claims, "claim")
        yield f"Not read, so {claims} could not be checked: the program `{program.name}`: `{where}`: {program.reason}."
    if rest := len(report.unread_programs[_MOST_UNREAD_PROGRAMS:]):
        yield f"Not read: {counted(rest, 'more program')} (--show-unknown names them)."
    if report.unread_programs:
        yield "`truedoc snapshot NAME` records a program from its help instead."


def unknown_lines(coverage: Coverage, view: View) -> Iterator[str]:
    """Each reason for an unchecked claim once, with its places beneath it."""
    for reason in by_reason(counted_claims(coverage)):
        yield from _with_places(reason, "claim", view)
    if others := by_reason(uncounted_claims(coverage)):
        yield NOT_COUNTED
        for reason in others:
            yield from _with_places(reason, "place", view)


def _with_places(reason: Reason, noun: str, view: View) -> Iterator[str]:
    families = ",".join(sorted({claim.family for claim in reason.claims}))
    title = paint(f"unknown[{families}]", "bold", view)
    yield f"{title} {printable(reason.text)} ({counted(len(reason.claims), noun)})"
    yield from cure_lines(reason, view, indent=2)
    for claim in reason.claims:
        detail = reason.detail_of(claim, view)
        yield f"  {place(claim.location, view)}" + (f": {printable(detail)}" if detail else "")


def cure_lines(reason: Reason, view: View, *, indent: int) -> Iterator[str]:
    if reason.cure:
        yield f"{' ' * indent}{paint('cure', 'help', view)}: {printable(reason.cure.advice)}"


def claims_checked(report: Report) -> str:
    """How many claims about the code and links hold, and how many went unchecked. Mere structure isn't counted."""
    total = report.coverage.total.both
    return f"{counted(total.verified, 'claim')} verified, {total.unchecked:,} could not be checked"


def closing_lines(report: Report, view: View) -> Iterator[str]:
    if view.show_unknown:
        yield from unknown_lines(report.coverage, view)
    yield from summary_lines(report, view)


def summary_lines(report: Report, view: View) -> Iterator[str]:
    if view.quiet:
        return
    if view.fixed:
        yield f"Fixed {counted(view.fixed, 'finding')}."
    yield verdict(report, view) if report.findings else paint(verdict(report, view), "good", view)
    yield from notes(report, view)
    yield from map(printable, [*habits(report), *unparsed(report, view)])
    is_puzzling = report.coverage.total.both.unchecked and not view.show_unknown
    hint = " (`truedoc coverage` says why, --show-unknown lists them)" if is_puzzling else ""
    yield f"{claims_checked(report)}{hint}."
