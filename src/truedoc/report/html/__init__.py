"""One self-contained page. It can be read without its script, which only filters."""

from __future__ import annotations

import base64
import hashlib
import os
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files

from truedoc.findings import Report
from truedoc.report import View
from truedoc.report.html.findings import cause_cards
from truedoc.report.html.markup import prose, text
from truedoc.report.html.picture import picture
from truedoc.report.html.reread import pages_to_reread
from truedoc.report.html.unknown import unchecked_claims
from truedoc.report.prose import with_flags_as_code
from truedoc.report.terminal import habits, notes, unparsed, verdict
from truedoc.text.plurals import counted, noun_for


def render(report: Report, view: View) -> str:
    style, script = (files(__name__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    # Were any text to slip through as markup, it could still neither run nor fetch.
    policy = f"default-src 'none'; base-uri 'none'; style-src '{_hash(style)}'; script-src '{_hash(script)}'"
    title = text(f"truedoc: {os.path.basename(view.root)}" if view.root else "truedoc")
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>{style}</style>\n</head>\n<body>",
        '<button id="skip" hidden>Skip to the findings</button>',
        f"<header><h1>{title}</h1>{_summary(report, view)}</header>\n<main>",
        picture(report),
        *_findings(report, view),
        pages_to_reread(report, view),
        unchecked_claims(report.coverage, view),
        f"</main>\n<script>{script}</script>\n</body>\n</html>\n",
    ]
    return "\n".join(lines)


def _hash(content: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()


def _summary(report: Report, view: View) -> str:
    severities = Counter(finding.severity for finding in report.findings)
    claims = report.coverage.total.both
    figures = (
        ("error", severities["error"], noun_for(severities["error"], "error")),
        ("warning", severities["warning"], noun_for(severities["warning"], "warning")),
        ("verified", claims.verified, f"{noun_for(claims.verified, 'claim')} verified"),
        ("unknown", claims.unchecked, "could not be checked"),
    )
    sentences = [verdict(report, view), *map(with_flags_as_code, notes(report, view))]
    sentences += [*habits(report), *unparsed(report, view)]
    if view.since:
        sentences.append(f"Only what is new since {view.since} is shown.")
    if report.crashes:
        sentences.append(f"The check is incomplete: truedoc met {counted(len(report.crashes), 'internal error')}.")
    tiles = "".join(f'<li class="{kind}"><b>{number:,}</b> {label}</li>' for kind, number, label in figures)
    summary = " ".join(map(prose, sentences))
    return f'<p>{summary}</p><ul class="figures">{tiles}</ul>'


def _findings(report: Report, view: View) -> Iterator[str]:
    yield '<section><h2>Findings</h2><div id="filters" role="search" hidden>'
    for name in ("family", "rule", "severity"):
        counts = sorted(Counter(getattr(finding, name) for finding in report.findings).items())
        options = "".join(f'<option value="{value}">{value} ({count:,})</option>' for value, count in counts)
        yield f'<label>{name.title()} <select id="{name}"><option value="">all</option>{options}</select></label>'
    yield '<label>Path <input id="path" type="search" placeholder="part of a path"></label>'
    yield '<button id="clear">Clear</button><output id="count"></output></div>\n<div id="findings">'
    yield from cause_cards(report.findings, view)
    yield f'</div><p id="empty"{" hidden" if report.findings else ""}>No findings to show.</p></section>'
