"""A finding, with the page and the code side by side."""

from __future__ import annotations

from truedoc.findings import Finding, Report
from truedoc.report import View
from truedoc.report.full import window
from truedoc.report.html.markup import prose, text
from truedoc.text import Location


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
    line, start, end = window(source.line_text(location.line) if source else "", location)
    indent = min(start, len(line) - len(line.lstrip()))
    marked = f"{text(line[indent:start])}<mark>{text(line[start:end])}</mark>{text(line[end:])}"
    return f"<figure><figcaption>{caption}</figcaption>{f'<pre>{marked}</pre>' if line.strip() else ''}</figure>"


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
