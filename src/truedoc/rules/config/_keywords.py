"""The part of `unknown-config-key` about the keys beside a `_target_`, which are that callable's keywords."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.examples.additions import why_declared
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.queries.project import Project
from truedoc.settings.components import Keyword, is_read_by_code, keywords
from truedoc.text.suggest import did_you_mean, suggest


def keyword_outcomes(project: Project, document: Document) -> Iterator[Outcome]:
    for keyword in keywords(project, document):
        match keyword.answer:
            case Found():
                yield Verified.at(keyword.text.location())
            case Unknown(reason):
                yield Unverified(keyword.text.location(), reason)
            case Missing() as missing:
                yield _problem(project, document, keyword, missing)


def _problem(project: Project, document: Document, keyword: Keyword, missing: Missing) -> Problem:
    location, meant = keyword.text.location(), suggest(missing.name, missing.candidates)
    grounds = missing.grounds().doubted("context", why_declared(project, document, missing.name))
    # A page may make up a key, only to show how a command line adds one.
    may_be_made_up = keyword.is_override and document.page.kind != "script"
    if not may_be_made_up and not is_read_by_code(project, missing.name):
        grounds = grounds.witnessed("source", "no code looks that key up")
    return Problem(
        location,
        missing.evidence,
        subject=f"{keyword.target} {missing.name}",
        help=did_you_mean(meant),
        related=(Related(missing.where, "defined here"),) if missing.where else (),
        fix=Fix.suggested(location, meant),
        grounds=grounds,
    )
