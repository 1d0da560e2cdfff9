"""The passages to reread, each beside the edit that concerns it."""

from __future__ import annotations

from truedoc.findings import Passage, Report
from truedoc.report import View
from truedoc.report.html.markup import prose, text
from truedoc.report.terminal import DIFF_STYLES, WHY_REREAD

_MOST_LINES = 12
_WIDEST_LINE = 400


def pages_to_reread(report: Report, view: View) -> str:
    if not report.reread:
        return ""
    cards = "\n".join(_card(passage, view) for passage in report.reread)
    return f'<section id="reread"><h2>Pages to reread</h2><p>{WHY_REREAD}</p>\n{cards}</section>'


def _card(passage: Passage, view: View) -> str:
    place, hunk = passage.location, passage.hunk
    title = text(passage.title or place.path)
    if passage.has_url:
        title = f'<a href="{text(passage.link)}" rel="noreferrer">{title}</a>'
    source = view.source(place.path)
    numbers = range(place.line, place.end_line + 1)[:_MOST_LINES]
    opening = (f'<span data-line="{n}">{text(source.line_text(n)[:_WIDEST_LINE])} </span>' for n in numbers if source)
    diff = (f'<span class="{DIFF_STYLES.get(line[0], "near")}">{text(line)}</span>' for line in passage.diff)
    return (
        f'<div class="passage"><h3>{title}</h3><div class="sides">'
        f"<figure><figcaption><code>{text(place.path)}:{place.line}-{place.end_line}</code></figcaption>"
        f"<pre>{''.join(opening)}</pre></figure>"
        f"<figure><figcaption><code>{text(hunk.path)}:{hunk.line}</code> {prose(passage.reason)}</figcaption>"
        f'<pre class="diff">{"".join(diff)}</pre></figure></div></div>'
    )
