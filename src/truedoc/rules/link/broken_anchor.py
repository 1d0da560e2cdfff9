"""A link's fragment names a section or anchor that the target page doesn't have.

The reader lands at the top of the page instead. Generators make different ids from one heading, so each page is judged
by its own: `## Postage & packing` is `#postage--packing` on GitHub and `#postage-packing` under MkDocs. Explicit ids,
ids in raw HTML and the headings of included files count.

Wrong:

    -- README.md --
    See [postage](#postage-packing).

    ## Postage & packing

    Boxes are free.

Right:

    -- README.md --
    See [postage](#postage--packing).

    ## Postage & packing

    Boxes are free.

It stays silent where a template, a hook, an API reference or an unknown directive may make the id, on a site's link
definitions that nothing refers to, and where the target is no page, such as a PDF or an image. Where a site
suppresses `myst.xref_missing`, a page may also link to numbered sections that it doesn't have yet.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.discovery.pages import page_at
from truedoc.document.claims import Link
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Unverified
from truedoc.generators.base.slugs import skeleton
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.link._unused import UNUSED, is_unused_definition
from truedoc.sites.assembly import including_pages
from truedoc.sites.fragments import resolve_fragment
from truedoc.sites.links import resolve_link
from truedoc.text.suggest import Likeness, did_you_mean, if_akin, nearest

RULE = Rule("error", "link", needs=("links",))

_MAX_COMPARED = 300


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for link in document.links:
        target = resolve_link(project, document, link) if "#" in link.target.text else None
        if not isinstance(target, Found) or not target.value.fragment:
            continue
        match resolve_fragment(project, document, link, target.value):
            case Unknown(reason):
                yield Unverified(link.target.location(), reason)
            case Missing() if is_unused_definition(project, document, link):
                yield Unverified(link.target.location(), UNUSED)
            case Missing() as missing:
                problem = _problem(link, missing)
                if not problem.help and _awaits_section(project, document, link):
                    yield Unverified(link.target.location(), "the site's settings accept links to unwritten sections")
                else:
                    yield problem
            case _:
                yield VERIFIED


def _awaits_section(project: Project, document: Document, link: Link) -> bool:
    """Whether it leads to a numbered section of its own page, in a site that has turned off MyST's warning of this."""
    if not re.match(r"#\d", link.target.text):
        return False
    hosts = (page_at(project, path) for path in including_pages(project, document.path))
    sites = (page.site for page in (document.page, *hosts) if page and page.site)
    return any(
        each.value == "myst.xref_missing" for site in sites for each in site.strings.get("suppress_warnings", ())
    )


def _problem(link: Link, missing: Missing) -> Problem:
    start = link.target.text.index("#")
    # Another generator's slug of the same heading is the likeliest slip.
    wanted = skeleton(missing.name)
    alike = [each for each in missing.candidates[:_MAX_COMPARED] if skeleton(each) == wanted]
    meant = nearest(missing.name, alike, cutoff=Likeness.ANY)
    meant = meant or if_akin(missing.name, nearest(missing.name, missing.candidates, cutoff=Likeness.FAIR))
    is_plain = meant is not None and not re.search(r"[\s()]", meant)
    return Problem(
        link.target.location(start),
        missing.evidence,
        subject=link.target.text,
        help=did_you_mean(meant and f"#{meant}"),
        fix=Fix.unsafe(link.target.location(start + 1), meant) if meant and is_plain else None,
    )
