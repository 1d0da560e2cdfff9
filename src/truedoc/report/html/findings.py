"""A finding, with the page and the code side by side."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.findings import Finding, Report
from truedoc.report import View
from truedoc.report.full import window
from truedoc.report.html.markup import prose, text
from truedoc.text import Location, Source


def finding_card(finding: Finding, view: View) -> str:
    facts = {"family": finding.family, "rule": finding.rule, "severity": finding.severity, "path": finding.path}
    attributes = " ".join(f'data-{name}="{text(value)}"' for name, value in facts.items())
    fix = f'<span class="fix">{finding.fix.safety} fix</span>' if finding.fix else ""
    others = "".join(_excerpt(related.location, related.message, view) for related in finding.related)
    return (
        f'<article class="{finding.severity}" {attributes}>'
        f'<h3><span class="rule">{finding.severity}[{finding.rule}]</span> {prose(finding.message)}{fix}</h3>'
        f'<div class="sides"><div>{_excerpt(finding.location, "", view)}</div>'
        + (f'<div class="other">{others}</div>' if others else "")
        + f"</div>{_help(finding.help) if finding.help else ''}</article>"
    )


def _excerpt(location: Location, label: str, view: View) -> str:
    caption = f"<code>{text(location.path)}:{location.line}:{location.column}</code> {prose(label)}"
    source = view.source(location.path)
    lines = "".join(_lines(source, location)) if source and not location.is_whole_file else ""
    return f"<figure><figcaption>{caption}</figcaption>{f'<pre>{lines}</pre>' if lines else ''}</figure>"


def _lines(source: Source, location: Location) -> Iterator[str]:
    """The marked line between its neighbours."""
    for number in range(location.line - 1, location.line + 2):
        is_marked = number == location.line
        line, start, end = window(source.line_text(number), location if is_marked else Location.of_line("", number))
        if is_marked:
            marked = f"{text(line[:start])}<mark>{text(line[start:end])}</mark>{text(line[end:])}"
            yield f'<span data-line="{number}">{marked}</span>'
        elif line.strip():
            yield f'<span data-line="{number}" class="near">{text(line)}</span>'


def _help(advice: str) -> str:
    first, _, rest = advice.partition("\n")
    code = "&#10;".join(map(text, rest.strip("\n").split("\n")))
    return f'<p class="help"><b>help:</b> {prose(first)}</p>' + (f"<pre>{code}</pre>" if code else "")


def unknown_claims(report: Report) -> str:
    rows = "\n".join(
        f'<li data-family="{claim.family}" data-rule="{claim.rule}" data-path="{text(claim.location.path)}">'
        f"<code>{text(claim.location.path)}:{claim.location.line}</code> {prose(claim.reason)}</li>"
        for claim in report.unknown_claims
    )
    return f'<section><h2>Could not be checked</h2><ul id="unknown">{rows}</ul></section>'
