"""A cause, with the page and the code side by side, and its further places beneath."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from truedoc.findings import Finding
from truedoc.findings.causes import Cause
from truedoc.report import View
from truedoc.report.causes import FurtherPlace, further_places, more_places, shelves
from truedoc.report.full import window
from truedoc.report.html.markup import prose, text
from truedoc.text import Location, Source


def cause_cards(findings: Sequence[Finding], view: View) -> Iterator[str]:
    for shelf in shelves(findings):
        yield f'<div class="shelf"><h3>{shelf.title} <small>{shelf.tally}</small></h3>'
        yield from (_card(cause, view) for cause in shelf.causes)
        yield "</div>"


def _card(cause: Cause, view: View) -> str:
    lead = cause.lead
    others = "".join(_excerpt(related.location, related.message, view) for related in lead.related)
    return (
        f'<article class="{lead.severity}" {_facts(lead)}>'
        f'<h4><span class="rule">{lead.severity}[{lead.rule}]</span> {prose(lead.message)}{_fix_badge(lead)}</h4>'
        f'<div class="sides place"><div>{_excerpt(lead.location, "", view)}</div>'
        + (f'<div class="other">{others}</div>' if others else "")
        + f"</div>{_help(lead.help) if lead.help else ''}{_further_places(cause, view)}</article>"
    )


def _facts(finding: Finding) -> str:
    """The attributes that the filters read."""
    facts = {"family": finding.family, "rule": finding.rule, "severity": finding.severity, "path": finding.path}
    return " ".join(f'data-{name}="{text(value)}"' for name, value in facts.items())


def _fix_badge(finding: Finding) -> str:
    return f' <span class="fix">{finding.fix.safety} fix</span>' if finding.fix else ""


def _further_places(cause: Cause, view: View) -> str:
    if not cause.others:
        return ""
    rows = "\n".join(_row(further, cause.lead, view) for further in further_places(cause))
    return f'<details open><summary>{more_places(cause).capitalize()}</summary><ul class="places">{rows}</ul></details>'


def _row(further: FurtherPlace, lead: Finding, view: View) -> str:
    finding = further.finding
    caption = [_place(finding.location), *(f'<span class="rule">{tag}</span>' for tag in further.tags)]
    if further.message:
        caption.append(prose(further.message))
    source = None if finding.location.is_whole_file else view.source(finding.path)
    line = f"<pre>{_marked_line(source, finding.location)}</pre>" if source else ""
    unseen = (each for each in finding.related if each not in lead.related)
    related = "".join(f'<p class="see">{_place(each.location)} {prose(each.message)}</p>' for each in unseen)
    return (
        f'<li class="place {finding.severity}" {_facts(finding)}>'
        f"<figure><figcaption>{' '.join(caption)}{_fix_badge(finding)}</figcaption>{line}</figure>{related}"
        f"{_help(further.help) if further.help else ''}</li>"
    )


def _place(location: Location) -> str:
    return f"<code>{text(location.path)}:{location.line}:{location.column}</code>"


def _excerpt(location: Location, label: str, view: View) -> str:
    caption = f"{_place(location)} {prose(label)}"
    source = view.source(location.path)
    lines = "".join(_lines(source, location)) if source and not location.is_whole_file else ""
    return f"<figure><figcaption>{caption}</figcaption>{f'<pre>{lines}</pre>' if lines else ''}</figure>"


def _lines(source: Source, location: Location) -> Iterator[str]:
    """The marked line between its neighbours."""
    for number in range(location.line - 1, location.line + 2):
        if number == location.line:
            yield _marked_line(source, location)
        elif (line := window(source.line_text(number), Location.of_line("", number))[0]).strip():
            yield f'<span data-line="{number}" class="near">{text(line)}</span>'


def _marked_line(source: Source, location: Location) -> str:
    line, start, end = window(source.line_text(location.line), location)
    marked = f"{text(line[:start])}<mark>{text(line[start:end])}</mark>{text(line[end:])}"
    return f'<span data-line="{location.line}">{marked}</span>'


def _help(advice: str) -> str:
    first, _, rest = advice.partition("\n")
    code = "&#10;".join(map(text, rest.strip("\n").split("\n")))
    return f'<p class="help"><b>help:</b> {prose(first)}</p>' + (f"<pre>{code}</pre>" if code else "")
