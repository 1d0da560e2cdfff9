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

It is `proved` where nothing else can add anchors to the page. It needs a witness where an add-on of the site may add
some, and on a page of no known site that nothing shows to be read on GitHub. Without one it is `possible`. The
witnesses are:

- the commit that removed the heading, or the heading in a comment;
- a slip, or another generator's slug;
- other links to that page's anchors that hold, unless the page has a component or a generator's block such as `:::
  mkdocs-click`.

Where only links suggest that a page is read on GitHub, it is `likely`. Markup such as `!!! note` or `{#id}` on several
pages of a folder shows that a generator builds them, and a heading's own id then counts.

A full URL is at most `likely` where truedoc infers that it leads to this revision: no setting gives the site that
address, or it names another fork, or a `master` that may not be the default branch. All links that rest on one such
inference are counted together. A site in a folder of examples has no address.

In MyST, `[text](#name)` may also name a label, term or API entry of any page. Where intersphinx may supply one, the
link needs a witness: one of those above, or one that `undefined-label` takes for a label.

It stays silent on:

- an id that a template, a hook, an API reference or an unknown directive may make;
- a site's link definitions that nothing refers to, and targets that are no page, such as a PDF or an image;
- a numbered section that the page doesn't have yet, where the site suppresses `myst.xref_missing`;
- a fragment that picks a colour scheme, such as `#gh-dark-mode-only`, and that of a button which a script handles.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from truedoc.discovery.pages import page_at
from truedoc.discovery.strict_builds import why_build_would_fail
from truedoc.document.claims import Link
from truedoc.document.defined import normal_name
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.findings import Fix, Outcome, Problem, Unverified, Verified
from truedoc.findings.grounds import Grounds
from truedoc.generators.base.model import FROM_ANOTHER_PROJECT
from truedoc.generators.base.slugs import skeleton
from truedoc.generators.base.view import Destination
from truedoc.history.pages import lost_anchor, page_text_at
from truedoc.markup.documents import documents
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.link._built import settled
from truedoc.rules.link._unused import NO_CLAIM, UNUSED, is_unused_definition
from truedoc.rules.link._witnesses import like_urls, with_reading
from truedoc.sites.assembly import including_pages
from truedoc.sites.built.verdicts import anchor_as_built
from truedoc.sites.fragments import resolve_fragment
from truedoc.sites.label_witnesses import label_witnesses
from truedoc.sites.links import resolve_link
from truedoc.sites.own_urls import inferred_reading
from truedoc.sites.readership import with_inferred_reader
from truedoc.sites.repository_urls import Reading
from truedoc.sites.targets import scan_definitions
from truedoc.sites.written_anchors import generator_blocks, why_page_writes_anchors
from truedoc.text.kinship import Kinship
from truedoc.text.paths import FULL_URL
from truedoc.text.suggest import Likeness, Suggestion, did_you_mean, if_akin, nearest, suggest

RULE = Rule("error", "link", needs=("links",))

_MAX_COMPARED = 300


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for link in document.links:
        target = resolve_link(project, document, link) if "#" in link.target.text else None
        if not isinstance(target, Found) or not target.value.fragment:
            continue
        reading = inferred_reading(project, link.target.text) if target.value.is_published else None
        as_built = partial(anchor_as_built, project, document, link, target.value)
        report = partial(_miss, project, document, link, target.value, reading)
        match resolve_fragment(project, document, link, target.value):
            case Unknown(reason):
                yield settled(project, Unverified(link.target.location(), reason), as_built, report)
            case Missing() as missing:
                outcome = report(missing)
                yield settled(project, outcome, as_built, report) if isinstance(outcome, Problem) else outcome
            case _:
                yield Verified.at(link.target.location(), like_urls(reading) if reading else _cause(target.value))


def _miss(
    project: Project, document: Document, link: Link, target: Destination, reading: Reading | None, missing: Missing
) -> Outcome:
    if is_unused_definition(project, document, link):
        return Unverified(link.target.location(), UNUSED, NO_CLAIM)
    grounds = _grounds(project, document, link, target, missing)
    problem = _problem(link, missing, with_reading(grounds, reading) if reading else grounds)
    if _awaits_section(project, document, link) and not _resembles_an_anchor(missing):
        return Unverified(link.target.location(), "the site's settings accept links to unwritten sections")
    return problem


def _awaits_section(project: Project, document: Document, link: Link) -> bool:
    """Whether it leads to a numbered section of its own page, in a site that has turned off MyST's warning of this."""
    if not re.match(r"#\d", link.target.text):
        return False
    hosts = (page_at(project, path) for path in including_pages(project, document.path))
    sites = (page.site for page in (document.page, *hosts) if page and page.site)
    return any(
        each.value == "myst.xref_missing" for site in sites for each in site.strings.get("suppress_warnings", ())
    )


def _cause(target: Destination) -> str:
    return f"links to anchors in `{target.path}`"


def _grounds(project: Project, document: Document, link: Link, target: Destination, missing: Missing) -> Grounds:
    grounds = missing.grounds()
    if missing.open_to is None:
        if FULL_URL.match(link.target.text):
            return grounds
        return with_inferred_reader(project, document.page, grounds).among(_cause(target))
    page = missing.where.path if missing.where else target.path  # A link to a folder leads to its README.
    if slug := _other_slug(missing):
        grounds = grounds.witnessed("slip", f"it is another generator's slug for `#{slug}`")
    if _is_commented_out(project, page, missing.name):
        grounds = grounds.witnessed("source", "the page has it only in a comment")
    if link.form == "markup" and not target.is_published and not target.on_github:
        grounds = grounds.doubted("model", why_build_would_fail(project, document.page.site, document.path, "anchor"))
    if missing.open_to == FROM_ANOTHER_PROJECT and (site := document.page.site):
        as_label = missing.restated(normal_name(missing.name), ())
        grounds = grounds._replace(witnesses=(*grounds.witnesses, *label_witnesses(project, site, as_label)))
    # The hand-written headings say nothing of those that a directive writes.
    if why_page_writes_anchors(project, page) is None:
        reworded = if_akin(missing.name, nearest(missing.name, missing.candidates, cutoff=Likeness.SLIP))
        grounds = grounds.among(_cause(target)).witnessed("slip", reworded and f"it is nearly `#{reworded}`")
    return grounds.witnessed("history", _removal(project, page, missing.name))


def _removal(project: Project, path: str, fragment: str) -> str | None:
    """The evidence that a commit took the anchor away. None where a block that has come since may write it now."""
    lost = lost_anchor(project, path, fragment)
    if lost is None:
        return None
    if why_page_writes_anchors(project, path):
        before, blocks = page_text_at(project, lost.last_revision, path) or "", generator_blocks(project, path)
        if not blocks or any(block.opener not in before for block in blocks):
            return None
    return f"the page lost that anchor {lost.when}"


def _is_commented_out(project: Project, path: str, fragment: str) -> bool:
    hidden = "\n".join(comment.text for document in documents(project, path) for comment in document.comments)
    defined = scan_definitions(hidden, path)
    return skeleton(fragment) in map(skeleton, (*defined.ids, *(title.plain for title in defined.titles)))


def _other_slug(missing: Missing) -> str | None:
    """The page's id for the heading of which the fragment is another generator's slug."""
    wanted = skeleton(missing.name)
    alike = [each for each in missing.candidates[:_MAX_COMPARED] if skeleton(each) == wanted]
    return nearest(missing.name, alike, cutoff=Likeness.ANY)


def _resembles_an_anchor(missing: Missing) -> bool:
    near = nearest(missing.name, missing.candidates, cutoff=Likeness.FAIR)
    return bool(_other_slug(missing) or if_akin(missing.name, near))


def _problem(link: Link, missing: Missing, grounds: Grounds) -> Problem:
    start = link.target.text.index("#")
    slug = _other_slug(missing)
    meant = Suggestion(slug) if slug else suggest(missing.name, missing.candidates, least=Kinship.PARTIAL)
    is_plain = meant is not None and not re.search(r"[\s()]", meant.name)
    return Problem(
        link.target.location(start),
        missing.evidence,
        subject=link.target.text,
        help=did_you_mean(meant and meant.spelled("#{}".format)),
        fix=Fix.suggested(link.target.location(start + 1), meant) if is_plain else None,
        grounds=grounds,
    )
