"""Why claims weren't checked: the largest reasons with their cures, or all of them with their places."""

from __future__ import annotations

from truedoc.findings.coverage import Coverage, Unchecked
from truedoc.report import View
from truedoc.report.html.markup import prose, text
from truedoc.report.unchecked import NOT_COUNTED, Reason, by_reason, counted_claims, largest, uncounted_claims
from truedoc.text.plurals import counted

_MOST_REASONS = 8
_FURTHER_CURES = 4


def unchecked_claims(coverage: Coverage, view: View) -> str:
    reasons = by_reason(counted_claims(coverage))
    if view.show_unknown:
        parts = [_with_places(each, view) for each in reasons]
        if others := by_reason(uncounted_claims(coverage)):
            parts += [f"<p>{NOT_COUNTED}</p>", *(_with_places(each, view) for each in others)]
    else:
        listed = largest(reasons, _MOST_REASONS, further_cures=_FURTHER_CURES)
        parts = [f'<div class="reason">{_heading(each)}</div>' for each in listed]
        if rest := len(reasons) - len(listed):
            parts.append(f"<p><code>truedoc coverage -v</code> gives {counted(rest, 'more reason')}.</p>")
    body = "\n".join(parts)
    return f'<section><h2>Could not be checked</h2><div id="unknown">{body}</div></section>' if parts else ""


def _heading(reason: Reason) -> str:
    cure = f'<span class="cure"><b>cure:</b> {prose(reason.cure.advice)}</span>' if reason.cure else ""
    return f'<b class="number">{len(reason.claims):,}</b><span>{prose(reason.text)}{cure}</span>'


def _with_places(reason: Reason, view: View) -> str:
    rows = "\n".join(_row(claim, reason, view) for claim in reason.claims)
    return f'<details><summary class="reason">{_heading(reason)}</summary><ul>{rows}</ul></details>'


def _row(claim: Unchecked, reason: Reason, view: View) -> str:
    path = text(claim.location.path)
    return (
        f'<li data-family="{claim.family}" data-rule="{claim.rule}" data-path="{path}">'
        f"<code>{path}:{claim.location.line}</code> {prose(reason.detail_of(claim, view) or '')}</li>"
    )
