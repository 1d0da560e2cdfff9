"""`truedoc coverage` for a terminal: a row for each page, and then the figures and reasons of the whole."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from truedoc.findings.coverage import Coverage, PageCoverage, Share
from truedoc.report import View
from truedoc.report.terminal import cure_lines, older_pages_note, paint, printable, shown_path, unknown_lines
from truedoc.report.unchecked import Reason, by_reason, counted_claims, largest, reasons_by_page
from truedoc.text.plurals import counted

_REASONS_OF_A_PAGE = 3
_REASONS_OF_THE_WHOLE = 10
_FURTHER_CURES = 5
_NO_CLAIMS = "-"
_MORE_DETAIL = "-v gives every reason, and --show-unknown every place."


def render(coverage: Coverage, view: View) -> str:
    lines = list(_pages(coverage, view))
    if view.show_unknown and coverage.unchecked:
        lines += ["", *unknown_lines(coverage, view)]
    if not view.quiet:
        lines += ["", *_whole(coverage, view)]
    return "".join(f"{line}\n" for line in lines)


def _pages(coverage: Coverage, view: View) -> Iterator[str]:
    total, reasons = coverage.total, reasons_by_page(coverage)
    digits = len(f"{max(total.code.claims, total.links.claims):,}")
    width = len(_cell(Share(verified=1), digits))
    yield paint(f"{'Code':>{width}}  {'Links':>{width}}  Page", "bold", view)
    for path, page in sorted(coverage.pages.items(), key=_worst_first):
        cells = (paint(f"{_cell(share, digits):>{width}}", _style(share), view) for share in page)
        wrong = paint(f" ({page.both.wrong:,} wrong)", "error", view) if page.both.wrong else ""
        yield f"{'  '.join(cells)}  {shown_path(path, view)}{wrong}"
        if not view.quiet:
            every = reasons.get(path, [])
            listed = every if view.verbose else largest(every, _REASONS_OF_A_PAGE, further_cures=1)
            yield from _reasons(listed, every, view, indent=width)


def _worst_first(item: tuple[str, PageCoverage]) -> tuple[bool, bool, int, str]:
    """Prose comes before docstrings and example files, and within each, what has the most unchecked claims."""
    path, page = item
    is_source = path.endswith((".py", ".pyi", ".sh", ".yaml", ".yml", ".slurm", ".sbatch"))
    return is_source, not page.both.claims, -page.both.unchecked, path


def _cell(share: Share, digits: int) -> str:
    if not share.claims:
        return _NO_CLAIMS
    fraction = f"{share.checked:,}/{share.claims:,}"
    return f"{fraction:>{2 * digits + 1}} {share.percent:>3}%"


def _style(share: Share) -> str:
    if share.unchecked:
        return "warning"
    return "good" if share.claims and not share.wrong else "bold"


def _reasons(listed: Sequence[Reason], every: Sequence[Reason], view: View, *, indent: int) -> Iterator[str]:
    for reason in listed:
        yield f"{len(reason.claims):>{indent},}  {printable(reason.text)}"
        yield from cure_lines(reason, view, indent=indent + 2)
    if rest := len(every) - len(listed):
        claims = sum(len(each.claims) for each in every) - sum(len(each.claims) for each in listed)
        yield f"{claims:>{indent},}  for {counted(rest, 'other reason')}"


def _whole(coverage: Coverage, view: View) -> Iterator[str]:
    total, every = coverage.total, by_reason(counted_claims(coverage))
    pages_with_reasons = sum(bool(page.both.unchecked) for page in coverage.pages.values())
    if pages_with_reasons > 1:
        listed = every if view.verbose else largest(every, _REASONS_OF_THE_WHOLE, further_cures=_FURTHER_CURES)
        yield paint("The largest reasons, in all pages:", "bold", view)
        yield from _reasons(listed, every, view, indent=len(f"{total.both.unchecked:,}") + 2)
        yield ""
    if total.code.claims:
        yield _sentence(total.code, "claim", " about the code")
    else:
        yield "The pages make no claim about the code."
    if total.links.claims:
        yield _sentence(total.links, "link", "")
    yield from older_pages_note(coverage)
    if every and not view.show_unknown:
        yield "--show-unknown gives every place." if view.verbose else _MORE_DETAIL


def _sentence(share: Share, noun: str, qualifier: str) -> str:
    whole = f"{share.checked:,} of {counted(share.claims, noun)}{qualifier} ({share.percent}%)"
    return f"Checked {whole}: {share.verified:,} verified, {share.wrong:,} wrong."
