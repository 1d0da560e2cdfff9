"""`truedoc coverage` for programs. Its fields are spelled out so that no internal type can leak into it."""

from __future__ import annotations

from typing import Any

from truedoc.findings.coverage import Coverage, PageCoverage, Share
from truedoc.report import View
from truedoc.report.json import dumps, span_fields
from truedoc.report.unchecked import Reason, by_reason, counted_claims, reasons_by_page

VERSION = 1


def render(coverage: Coverage, view: View) -> str:
    by_page, whole = reasons_by_page(coverage), by_reason(counted_claims(coverage))
    document: dict[str, Any] = {
        "version": VERSION,
        "pages": [{"path": path, **_figures(page, by_page.get(path, []))} for path, page in coverage.pages.items()],
        "summary": _figures(coverage.total, whole),
    }
    if coverage.older_pages:
        document["summary"]["older_pages"] = coverage.older_pages
    if view.show_unknown:
        indexes = {claim: index for index, reason in enumerate(whole) for claim in reason.claims}
        document["unknown"] = [
            {
                "rule": claim.rule,
                "family": claim.family,
                **span_fields(claim.location),
                "topic": claim.topic,
                "reason": claim.reason,
                "reason_index": indexes[claim],
            }
            for claim in counted_claims(coverage)
        ]
    return dumps(document)


def _figures(page: PageCoverage, reasons: list[Reason]) -> dict[str, Any]:
    return {
        **_share(page.both),
        "code": _share(page.code),
        "links": _share(page.links),
        "reasons": [_reason(each) for each in reasons],
    }


def _share(share: Share) -> dict[str, Any]:
    return {
        "claims": share.claims,
        "checked": share.checked,
        "verified": share.verified,
        "wrong": share.wrong,
        "unchecked": share.unchecked,
        "percent": share.percent,
    }


def _reason(reason: Reason) -> dict[str, Any]:
    cure = {"kind": reason.cure.kind, "advice": reason.cure.advice} if reason.cure else None
    return {"reason": reason.text, "claims": len(reason.claims), "cure": cure}
