"""A `:ref:`, `:doc:`, reference-style link, footnote or substitution has no definition.

It renders as plain text, as literal brackets or as an error box. Definitions are looked for wherever the generator
looks: on the page, in what it includes and in the pages that include it, in `rst_epilog` and `rst_prolog`, among the
section titles under `autosectionlabel`, and in the files that MkDocs appends to every page. A lone `[label]` draws a
warning, and only where the page defines a label that is nearly the same. So does a `:ref:` in a site with an
extension that may define labels, and only where one of the site's own labels is a letter or so away.

Wrong:

    -- README.md --
    Read the [price list][prices].

    [price]: https://example.org/prices

Right:

    -- README.md --
    Read the [price list][prices].

    [prices]: https://example.org/prices

It stays silent on a label that intersphinx or an unknown extension may supply, unless its prefix names a local page, on
pages that autosummary writes, and on brackets that are indexes or tags, as in `grid[0][1]` and `[Docs][Fix]`.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.claims import Reference
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Unverified
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.sites.references import resolve_reference
from truedoc.text.suggest import Likeness, did_you_mean, nearest

RULE = Rule("error", "link", needs=("references",), yields_to=("malformed-markup", "wrong-dialect"))


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for reference in document.references:
        match resolve_reference(project, document, reference):
            case Found():
                yield VERIFIED
            case Unknown(reason):
                yield Unverified(reference.target.location(), reason)
            case Missing() as missing:
                site = document.page.site
                is_label = reference.role.endswith("ref")
                is_open = is_label and site is not None and bool(generator_of(site).why_names_hidden(project, site))
                yield _problem(reference, missing, is_proved=not is_open and reference.kind != "shortcut")


def _likeness_needed(reference: Reference) -> Likeness:
    if reference.role.endswith("doc"):
        return Likeness.ANY  # the lookup has already chosen the page
    return Likeness.FAINT if reference.kind == "shortcut" else Likeness.CLOSE


def _problem(reference: Reference, missing: Missing, *, is_proved: bool) -> Problem:
    location = reference.target.location()
    meant = nearest(missing.name, missing.candidates, cutoff=_likeness_needed(reference))
    return Problem(
        location,
        missing.evidence,
        subject=reference.target.text,
        help=did_you_mean(meant),
        fix=Fix.unsafe(location, meant) if meant and reference.kind != "footnote" else None,
        severity=None if is_proved else "warning",
    )
