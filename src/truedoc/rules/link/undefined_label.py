"""A `:ref:`, `:doc:`, `:term:`, reference-style link, `@fig-till`, footnote or substitution has no definition.

It renders as plain text, as literal brackets or as an error box. The rule also reports a `:ref:` without a title whose
label stands before plain text, a role of `add_crossref_type` whose directive is nowhere, and a `{{ name }}` of MyST
that has no value.

Definitions are looked for wherever the generator looks:

- on the page, in what it includes, and in the pages that include it;
- in `rst_epilog` and `rst_prolog`, and among the section titles under `autosectionlabel`;
- in the files that MkDocs appends to every page, and the reST files that packaging joins into one description;
- in Quarto, among the headings, whose text is a link label. A cross-reference reaches its own page, or in a book any
  chapter.

A docstring's relative `:doc:` is read from each page that may show it, generated ones included.

Wrong:

    -- README.md --
    Read the [price list][prices].

    [price]: https://example.org/prices

Right:

    -- README.md --
    Read the [price list][prices].

    [prices]: https://example.org/prices

It is `proved` where nothing else in the site's build can define the name. An extension, plugin or theme that truedoc
doesn't know may define it, and so may a hook that edits pages. It then needs one of these witnesses, or is `possible`:

- The name is one slip from a defined one.
- Git shows where the document went, or that a `:ref:` label was removed.
- Others of its kind hold, such as the page's other link labels or the other `:ref:` labels with its prefix.
- The site has a `:ref:` label with other joints or after a common prefix, or has several that start as it does.

The witnesses for a `:ref:` label also count against intersphinx, unless committed inventories or
`intersphinx_disabled_reftypes` settle the question. Where the project's own strict build would have failed, only a slip
or git counts. A finding in a docstring that no page shows is `possible`.

A computed `rst_epilog` may define any target or substitution. One is then reported only if it is a slip, if the page
has an unused target of nearly that name, or if another page has to define the substitution for itself.

Some brackets may be no link at all: a lone `[label]`, `[till][drawer]` on a page without labels, and
`[Cart][shop.Cart]`. They are reported only if the page has a label of nearly that name.

It stays silent on:

- a label that intersphinx may supply, unless a witness agrees or its prefix names a local page;
- pages that autosummary writes;
- brackets that are indexes or tags, as in `grid[0][1]` and `[Docs][Fix]`.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from functools import partial
from itertools import chain

from truedoc.discovery.strict_builds import why_build_would_fail
from truedoc.document.claims import Reference
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.findings import Fix, Outcome, Problem, Unverified, Verified
from truedoc.findings.grounds import Grounds
from truedoc.generators.base.model import FROM_ANOTHER_PROJECT
from truedoc.history.moves import departure
from truedoc.queries.project import Project
from truedoc.references.shown import is_shown
from truedoc.rules.base import Rule
from truedoc.rules.link._built import settled
from truedoc.sites.built.verdicts import reference_as_built
from truedoc.sites.label_witnesses import label_witnesses, may_be_a_relative, respelled_label
from truedoc.sites.link_labels import why_label_meant, why_maybe_no_link
from truedoc.sites.meant_names import why_not_supplied
from truedoc.sites.readership import with_inferred_reader
from truedoc.sites.references import document_sources, resolve_reference
from truedoc.sites.substitutions import substitutions_in
from truedoc.text.kinship import Kinship
from truedoc.text.regex import regex
from truedoc.text.suggest import Likeness, Suggestion, did_you_mean, nearest, suggest, weigh_stated_path

RULE = Rule("error", "link", needs=("references", "templates"), yields_to=("malformed-markup", "wrong-dialect"))

_PREFIX = regex(r"[^\W_]+[-_:./]")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    answers = ((each, resolve_reference(project, document, each)) for each in document.references)
    for reference, answer in chain(answers, substitutions_in(project, document)):
        report = partial(_miss, project, document, reference)
        settle = partial(
            settled, project, as_built=partial(reference_as_built, project, document, reference), report=report
        )
        match answer:
            case Found():
                yield Verified.at(reference.target.location(), _cause(document, reference))
            case Unknown(reason):
                yield settle(Unverified(reference.target.location(), reason))
            case Missing() as missing:
                grounds = _grounds(project, document, reference, missing)
                # Sites use many names of other projects, and each would be listed as a possible defect.
                if missing.open_to == FROM_ANOTHER_PROJECT and not grounds.witnesses:
                    yield settle(Unverified(reference.target.location(), FROM_ANOTHER_PROJECT))
                else:
                    yield settle(_problem(project, document, reference, missing, grounds))


def _miss(project: Project, document: Document, reference: Reference, missing: Missing) -> Problem:
    return _problem(project, document, reference, missing, _grounds(project, document, reference, missing))


def _is_of_a_label(reference: Reference) -> bool:
    return reference.role.removeprefix("std:") in {"ref", "numref"}


def _cause(document: Document, reference: Reference) -> str | None:
    """The claims that this one is counted with. Whatever supplied it unseen would supply those too."""
    if reference.kind in {"label", "target"}:
        return f"named links in `{document.path}`"
    if reference.role.endswith("ref") and (prefix := _PREFIX.match(reference.target.text)):
        return f"labels that start with `{prefix[0].lower()}`"
    if reference.role.endswith("doc"):
        folder = posixpath.dirname(next(iter(document_sources(document, reference)), ""))
        return f"references to documents in `{folder or '.'}`"
    return None


def _grounds(project: Project, document: Document, reference: Reference, missing: Missing) -> Grounds:
    grounds = missing.grounds(is_in_sentence=may_be_a_relative(missing))
    grounds = grounds.doubted("referent", why_maybe_no_link(project, document, reference))
    if not is_shown(project, document):
        return grounds.doubted("context", "no page shows this docstring")
    grounds = with_inferred_reader(project, document.page, grounds)
    if reference.kind == "shortcut":
        grounds = grounds.witnessed("slip", "the page defines a label that is nearly the same")
    if reference.kind in {"label", "shortcut"}:
        grounds = grounds.witnessed("source", why_label_meant(project, document, reference.target.text))
    if missing.open_to and reference.role.endswith("doc"):
        departures = (departure(project, path) for path in document_sources(document, reference))
        grounds = grounds.witnessed("history", next((each.story for each in departures if each), None))
        grounds = grounds.witnessed("slip", next((f"the site has `{each}`" for each in missing.candidates), None))
    if missing.open_to and _is_of_a_label(reference) and (site := document.page.site):
        grounds = grounds._replace(witnesses=(*grounds.witnesses, *label_witnesses(project, site, missing)))
    if missing.open_to:
        grounds = grounds.witnessed("source", why_not_supplied(project, document, reference))
    # That an add-on supplies the very slip is less likely than that nobody has run the strict build since.
    if _build_warns_of(document, reference) and not grounds.witness("slip"):
        grounds = grounds.doubted("model", why_build_would_fail(project, document.page.site, document.path, "label"))
    # The page's real links say nothing of brackets that may be none.
    return grounds if grounds.doubt_about("referent") else grounds.among(_cause(document, reference))


def _build_warns_of(document: Document, reference: Reference) -> bool:
    """Whether a build warns that it is undefined. Markdown takes such brackets for text, except under autorefs."""
    dialect = document.page.dialect
    return reference.kind == "role" or dialect == "rst" or (reference.kind == "label" and dialect == "mkdocs")


def _meant(project: Project, document: Document, reference: Reference, missing: Missing) -> Suggestion | None:
    site = document.page.site
    if reference.role.endswith("doc"):
        return weigh_stated_path(missing.name, next(iter(missing.candidates), None))
    has_labels = _is_of_a_label(reference) and bool(missing.candidates)
    if site and has_labels and (label := respelled_label(project, site, missing.name)):
        return Suggestion(label)
    meant = suggest(missing.name, missing.candidates, least=Kinship.PARTIAL)
    if meant is None and reference.kind == "shortcut":
        # The finding rests on a label that is nearly the same.
        near = nearest(missing.name, missing.candidates, cutoff=Likeness.FAINT)
        return Suggestion(near, is_sure=False) if near else None
    return meant


def _problem(project: Project, document: Document, reference: Reference, missing: Missing, grounds: Grounds) -> Problem:
    location, meant = reference.target.location(), _meant(project, document, reference, missing)
    return Problem(
        location,
        missing.evidence,
        subject=reference.target.text,
        help=did_you_mean(meant),
        fix=Fix.suggested(location, meant) if reference.kind != "footnote" else None,
        grounds=grounds,
        spoils_markup=document.page.dialect == "rst" and document.owner is None and reference.kind != "role",
    )
