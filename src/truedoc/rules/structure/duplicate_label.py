"""A label, link target, footnote or substitution is defined twice.

A reference to it then leads to the wrong place, or to none. In reST the rule finds two `.. _name:` on one page, or on a
page and in a file that it includes, and a reference such as `` `Options`_ `` that fits two titles or two links.
On a Sphinx site it also finds the label of a heading or a caption that another page defines too, and a substitution
that `rst_prolog` or `rst_epilog` already has.
In Markdown it finds a link label or footnote that is used and has two meanings, and one explicit id on two titles.

Wrong:

    -- README.rst --
    Read the prices_ and the hours.

    .. _prices: https://example.org/prices
    .. _prices: https://example.org/hours

Right:

    -- README.rst --
    Read the prices_ and the hours_.

    .. _prices: https://example.org/prices
    .. _hours: https://example.org/hours

A finding is `proved` where all that renders the page is known. Two links with the same text and different addresses
are only `possible` while nothing refers to that text: both work, and only docutils before 0.22 warns of them. So is a
link that is named like the title that it leads to, which only docutils 0.22 and later refuse, and a repeated id to
which no page links.

Two branches of `only` or `ifconfig` count, since Sphinx reads both and then knows neither label.

It stays silent on two definitions of the same address, on a label that is named like its section, on repeated titles
that nothing refers to, on a page with Jinja's `else`, and inside directives that truedoc doesn't know.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.defined import normal_name
from truedoc.document.model import Document
from truedoc.findings import Outcome, Problem, Related
from truedoc.findings.grounds import CERTAIN
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.structure._faults import problems_of
from truedoc.sites.labels import repeated_labels
from truedoc.sites.namesakes import Clash, clashes_in

RULE = Rule("error", "markup", needs=("anchors", "faults"), yields_to=("unclosed-fence",))

_WORDING = {
    "target": ("`{}` is defined twice, so a reference to it can't lead to both", "rename or remove one of them"),
    "substitution": ("the substitution `{}` is defined twice, so only the last one counts", "rename or remove one"),
    "link text": ("two links named `{}` lead to different addresses", "end them with `__`, which defines no name"),
    "ambiguous reference": (
        "`{}` names more than one title or link on this page, so this reference leads nowhere",
        "put a label before the one that is meant, and refer to that",
    ),
    "circular reference": (
        "`{}` names both a title and a link to it, so this reference leads nowhere",
        "end that link with `__`, which defines no name",
    ),
}
_BY_VERSION = {
    "link text": "both links work, and only docutils before 0.22 warns",
    "circular reference": "it works before docutils 0.22",
}


def check(document: Document, project: Project) -> Iterator[Outcome]:
    yield from problems_of(project, document, "duplicate-label")
    if document.owner is None and document.page.dialect in ("rst", "myst"):
        yield from map(_problem, clashes_in(project, document))
        yield from _across_pages(project, document)


def _across_pages(project: Project, document: Document) -> Iterator[Problem]:
    """The labels that a page which the site reads earlier defines too."""
    site = document.page.site
    labels = {normal_name(each.name.text): each.name for each in reversed(document.anchors) if each.kind == "label"}
    if site is None or not labels or not generator_of(site).takes_titles_from_labels:
        return
    repeated = repeated_labels(project, site.root)
    may_drop = "a build may leave one of the pages out" if generator_of(site).may_drop_pages(site) else None
    for name, written in reversed(labels.items()):
        first, *later = repeated.get(name, ("",))
        if document.path in later:
            yield Problem(
                written.location(),
                f"`{first}` defines the label `{written.text}` too, so a reference to it can't lead to both",
                subject=written.text,
                help="rename or remove one of them",
                grounds=CERTAIN.doubted("namespace", may_drop).among("labels that several pages define"),
            )


def _problem(clash: Clash) -> Problem:
    name = " ".join(clash.text.text.split())
    message, advice = _WORDING[clash.kind]
    return Problem(
        clash.text.location(),
        message.format(name),
        subject=name,
        help=advice,
        related=(Related(clash.other.location(), "first defined here"),),
        grounds=CERTAIN.doubted("context", _BY_VERSION.get(clash.kind)),
    )
