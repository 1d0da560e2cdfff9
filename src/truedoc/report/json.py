"""The stable format for programs. Its fields are spelled out so that no internal type can leak into it."""

from __future__ import annotations

import json
from typing import Any

from truedoc.findings import Finding, Fix, Passage, Report
from truedoc.report import View
from truedoc.report.written import with_written_fixes
from truedoc.text import Location

VERSION = 1


def render(report: Report, view: View) -> str:
    document: dict[str, Any] = {
        "version": VERSION,
        "findings": [_finding(finding, fix) for finding, fix in with_written_fixes(report, view)],
        "summary": {"files": report.files, "verified": report.verified, "unknown": report.unknown},
    }
    if report.possible:
        document["summary"]["possible"] = report.possible
    if report.habits:
        document["summary"]["habits"] = report.habits
    if report.unparsed:
        document["summary"]["unparsed"] = [
            {"path": each.location.path, "line": each.location.line, "reason": each.reason, "claims": each.claims}
            for each in report.unparsed
        ]
    if report.unread_programs:
        document["summary"]["unread_programs"] = [
            {"name": name, "path": location.path, "line": location.line, "reason": reason, "claims": claims}
            for name, location, reason, claims in report.unread_programs
        ]
    if report.baselined:
        document["summary"]["baselined"] = report.baselined
    if report.allowed:
        document["summary"]["allowed"] = report.allowed
    if report.coverage.older_pages:
        document["summary"]["older_pages"] = report.coverage.older_pages
    if view.fixed:
        document["summary"]["fixed"] = view.fixed
    if view.since:
        document["reread"] = [_passage(each) for each in report.reread]
    if view.show_unknown:
        document["unknown"] = [
            {"rule": claim.rule, "family": claim.family, **span_fields(claim.location), "reason": claim.reason}
            for claim in report.unknown_claims
        ]
    return dumps(document)


def dumps(document: object) -> str:
    """ASCII JSON that holds nothing a CI log would take for a command."""
    return json.dumps(document, indent=2).replace("##[", "#\\u0023[").replace("##vso[", "#\\u0023vso[") + "\n"


def _finding(finding: Finding, fix: Fix | None) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "family": finding.family,
        "severity": finding.severity,
        **span_fields(finding.location),
        "message": finding.message,
        "help": finding.help,
        "related": [{**span_fields(related.location), "message": related.message} for related in finding.related],
        "fix": _fix(fix) if fix else None,
        "subject": finding.subject,
        "fingerprint": finding.fingerprint,
        "confidence": finding.confidence,
        "why": finding.why,
        **({"edit": span_fields(finding.edit)} if finding.edit else {}),
    }


def _passage(passage: Passage) -> dict[str, Any]:
    return {
        **span_fields(passage.location),
        "title": passage.title,
        "link": passage.link,
        "subject": passage.subject,
        "reason": passage.reason,
        "hunk": {**span_fields(passage.hunk), "diff": passage.diff},
    }


def _fix(fix: Fix) -> dict[str, Any]:
    return {"safety": fix.safety, "edits": [{**span_fields(edit.location), "text": edit.text} for edit in fix.edits]}


def span_fields(location: Location) -> dict[str, Any]:
    path, line, column, end_line, end_column = location
    return {"path": path, "line": line, "column": column, "end_line": end_line, "end_column": end_column}
