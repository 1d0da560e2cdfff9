"""What rules yield, and what a run reports."""

from truedoc.findings.outcomes import VERIFIED, Edit, Fix, Outcome, Problem, Related, Severity, Unverified, Verified
from truedoc.findings.report import Crash, Finding, Passage, Report, UnknownClaim, UnparsedModule, UnreadProgram

__all__ = [
    "VERIFIED",
    "Crash",
    "Edit",
    "Finding",
    "Fix",
    "Outcome",
    "Passage",
    "Problem",
    "Related",
    "Report",
    "Severity",
    "UnknownClaim",
    "UnparsedModule",
    "UnreadProgram",
    "Unverified",
    "Verified",
]
