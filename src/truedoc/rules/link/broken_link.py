"""A link leads to a page, file, image or workflow that doesn't exist, or only in another letter case.

Each link is followed as its reader would follow it: by the rules of the site's generator for source paths, index
pages, permalinks and redirects, or else as on GitHub. Nothing is fetched, but a URL into the project's own site or its
repository's default branch is looked up in the repository. A URL into the site draws a warning, since the host may keep
redirects that the repository doesn't show. Where git shows that the target moved, the fix is safe.

Wrong:

    -- README.md --
    See the [guide](docs/giude.md).
    -- docs/guide.md --
    Pay at the till.

Right:

    -- README.md --
    See the [guide](docs/guide.md).

It stays silent on URLs that are pinned to a tag, a commit or a version, on full URLs in changelogs and blog posts, on
templates and placeholders, on a site's link definitions that nothing refers to, on pages that a translation doesn't
have yet, and on files that git ignores, that lie in a submodule, or that the build may generate.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from truedoc.document.claims import Link
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Unverified
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.link._moved import with_history
from truedoc.rules.link._unused import UNUSED, is_unused_definition
from truedoc.sites.fragments import resolve_fragment
from truedoc.sites.links import links_in, resolve_link, split_target
from truedoc.text.paths import respelled
from truedoc.text.regex import regex
from truedoc.text.suggest import did_you_mean

RULE = Rule("error", "link", needs=("links", "references"))

_HOST_NAME = regex(r"www\.|[\w.-]+\.(?:com|org|net|io|ai|dev|co|edu)(?:/|$)")
_EMAIL = regex(r"[\w.+-]+@[\w-]+\.[\w.]+")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for link in links_in(project, document):
        match resolve_link(project, document, link):
            case Found(destination) if not destination.fragment:
                yield VERIFIED
            case Unknown(reason):
                yield Unverified(link.target.location(), reason)
            case Missing() if is_unused_definition(project, document, link):
                yield Unverified(link.target.location(), UNUSED)
            case Missing() as missing if missing.evidence.startswith("the site"):
                yield _problem(project, document, link, missing)
            case Missing() as missing:
                problem = _problem(project, document, link, missing)
                yield with_history(project, document.page.site, problem, missing.name, is_url=True)


def _problem(project: Project, document: Document, link: Link, missing: Missing) -> Problem:
    written = split_target(link.target.text)[0]
    is_as_written = link.target.end - link.target.start >= len(link.target)
    location = link.target.location(0, len(written) if is_as_written else None)
    meant = _meant(document, written, missing)
    meant = meant if meant and _would_work(project, document, link, meant + link.target.text[len(written) :]) else None
    is_site_url = "://" in written and missing.evidence.startswith("the site")
    return Problem(
        location,
        f"this {'image' if link.is_image else 'link'} leads nowhere: {missing.evidence}",
        subject=written,
        help=did_you_mean(meant),
        fix=Fix.unsafe(location, meant) if meant and is_as_written else None,
        severity="warning" if is_site_url else None,
    )


def _would_work(project: Project, document: Document, link: Link, target: str) -> bool:
    """Whether the suggested target has the link's anchor, if any. A page that lacks it is hardly the one meant."""
    mended = replace(link, target=link.target.replaced(target))
    answer = resolve_link(project, document, mended) if "#" in target else None
    return not (
        isinstance(answer, Found) and isinstance(resolve_fragment(project, document, mended, answer.value), Missing)
    )


def _meant(document: Document, written: str, missing: Missing) -> str | None:
    if _HOST_NAME.match(written):
        return f"https://{written}"
    if _EMAIL.fullmatch(written) and not re.search(r"@\dx\.", written):
        return f"mailto:{written}"
    if document.page.dialect == "rst" and re.fullmatch(r"_[\w-]+", written):
        return f"{written[1:]}_"
    if not missing.candidates or "{" in written:
        return None
    plain = unquote(written)
    meant = respelled(plain.rstrip("/"), missing.name.rstrip("/"), missing.candidates[0])
    return meant.replace(" ", "%20") if meant and meant != plain else None
