"""The roles that nothing in a site's build defines."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.discovery.strict_builds import why_build_would_fail
from truedoc.document.claims import Reference
from truedoc.document.model import Document
from truedoc.evidence.lookup import Missing
from truedoc.findings import Fix, Problem
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project
from truedoc.references.shown import is_shown
from truedoc.sites.assembly import is_left_out
from truedoc.sites.openness import why_open
from truedoc.sites.references import sites_showing
from truedoc.text import Location
from truedoc.text.suggest import did_you_mean

_LONGEST_LEAD = 300
"""How far before its target a role's name is looked for. An explicit title lies between them."""


def unknown_roles(project: Project, document: Document) -> Iterator[Problem]:
    roles = [each for each in document.references if each.kind == "role" and each.role != "citation"]
    if not roles or document.page.dialect not in ("rst", "myst"):
        return
    sites = sites_showing(project, document)
    answers = {
        role: [generator_of(site).find_role(project, site, role) for site in sites]
        for role in {each.role for each in roles}
    }
    for reference in roles:
        misses = [each for each in answers[reference.role] if isinstance(each, Missing)]
        name = _name_of(reference) if misses and len(misses) == len(sites) else None
        if name and not is_left_out(project, document):
            yield _problem(project, document, name, misses[0])


def _name_of(reference: Reference) -> Location | None:
    """Where the role's name is written. None for a default role."""
    source, start = reference.target.source, (reference.label or reference.target).start
    low = max(0, start - _LONGEST_LEAD)
    lead = source.text[low:start].lower().rstrip("`< ")
    if not lead[:-1].endswith(reference.role):
        return None
    end = low + len(lead) - 1
    return source.location(end - len(reference.role), end)


def _problem(project: Project, document: Document, name: Location, missing: Missing) -> Problem:
    site, meant = document.page.site, next(iter(missing.candidates), None)
    grounds = missing.grounds().witnessed("slip", meant and f"it is one slip from `{meant}`")
    if document.owner and site:
        grounds = grounds.doubted("namespace", why_open(project, site, "docstrings"))
        grounds = grounds.doubted("context", None if is_shown(project, document) else "no page shows this docstring")
    if not meant:
        grounds = grounds.doubted("model", why_build_would_fail(project, site, document.path, "label"))
    return Problem(
        name,
        f"the role `{missing.name}` shows as an error: {missing.evidence}",
        subject=missing.name,
        help=did_you_mean(meant),
        fix=Fix.unsafe(name, meant) if meant else None,
        grounds=grounds.among("uses of roles that nothing defines"),
        group=f"{site and site.config} {missing.name}",
    )
