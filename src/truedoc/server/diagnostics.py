"""Findings as the protocol's diagnostics."""

from __future__ import annotations

from lsprotocol import types

from truedoc.findings import Finding
from truedoc.server.places import Places
from truedoc.text.regex import regex

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_CONTROLS = regex("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def plain(text: str) -> str:
    """The text without the characters that could steer an editor which runs in a terminal."""
    return _CONTROLS.sub("\ufffd", text)


def diagnostic(finding: Finding, places: Places) -> types.Diagnostic:
    message = f"{finding.message}\nhelp: {finding.help}" if finding.help else finding.message
    related = [
        types.DiagnosticRelatedInformation(places.location(each.location), plain(each.message))
        for each in finding.related
    ]
    return types.Diagnostic(
        range=places.range(finding.location),
        message=plain(message),
        severity=_SEVERITIES[finding.severity],
        code=finding.rule,
        source="truedoc",
        related_information=related or None,
    )
