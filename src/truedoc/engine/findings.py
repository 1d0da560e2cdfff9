"""Turns weighed problems into findings, each with a fingerprint."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Sequence

from truedoc.engine.origins import audience_of, origins_of
from truedoc.engine.weighing import Weighed
from truedoc.findings import Finding
from truedoc.queries.project import Project
from truedoc.rules.catalogue import card_of, rule_families


def as_findings(project: Project, weighed: Sequence[Weighed]) -> list[Finding]:
    """The findings, in the same order.

    A fingerprint covers the rule, the file, the subject and the number of equal findings before it, so lines may move.
    The `possible` ones are numbered last, so that they don't shift the fingerprints of those that are shown.
    """
    seen: Counter[tuple[str, str, str]] = Counter()
    findings = {}
    for index, each in sorted(enumerate(weighed), key=lambda pair: pair[1].verdict.confidence == "possible"):
        subject = " ".join(each.problem.subject.split())
        identity = (each.rule, each.problem.location.path, subject)
        digest = hashlib.sha256("\0".join((*identity, str(seen[identity]))).encode(errors="backslashreplace"))
        seen[identity] += 1
        findings[index] = _finding(project, each, subject, digest.hexdigest()[:16])
    return [findings[index] for index in range(len(weighed))]


def _finding(project: Project, weighed: Weighed, subject: str, fingerprint: str) -> Finding:
    rule, problem, verdict = weighed
    severity_if_proved = problem.severity or card_of(rule).traits.severity
    fix = problem.fix
    if fix and verdict.confidence == "possible":
        fix = fix._replace(safety="unsafe")
    return Finding(
        rule=rule,
        family=rule_families()[rule],
        severity=severity_if_proved if verdict.confidence == "proved" else "warning",
        location=problem.location,
        message=problem.message,
        help=problem.help,
        related=problem.related,
        fix=fix,
        subject=subject,
        fingerprint=fingerprint,
        confidence=verdict.confidence,
        why=verdict.why,
        audience=audience_of(project, rule, problem.location.path),
        is_cosmetic=problem.is_cosmetic,
        origins=origins_of(project, rule, problem),
    )
