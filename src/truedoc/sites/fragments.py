"""Whether a link's fragment is on the page that the link leads to."""

from __future__ import annotations

import re

from truedoc.document.claims import Link
from truedoc.document.defined import normal_name
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.generators.base.slugs import skeleton
from truedoc.generators.base.view import Destination
from truedoc.queries.project import Project
from truedoc.sites.anchors import find_anchor
from truedoc.sites.assembly import assembled, including_pages, is_built
from truedoc.sites.labels import site_labels


def resolve_fragment(project: Project, document: Document, link: Link, target: Destination) -> Lookup[str] | None:
    """Whether the link's destination has its fragment. None where fragments there are not a page's to define."""
    page, fragment = document.page, target.fragment
    answer = find_anchor(project, target.path, fragment, on_github=target.on_github)
    if not isinstance(answer, Missing) or target.is_published:
        return answer
    if page.site and page.kind == "notebook" and skeleton(fragment) in map(skeleton, answer.candidates):
        return Found(fragment)  # nbsphinx lets a notebook name any section in Jupyter's way.
    is_local = target.path == page.path
    if page.site and page.dialect == "myst" and link.form == "markup":
        # MyST also takes a label as it is written, and with no page before it, any label or object of the site.
        name = normal_name(fragment)
        if any(name in part.labels for part in assembled(project, target.path)):
            return Found(fragment)
        if is_local and name in site_labels(project, page.site):
            return Found(fragment)
        if is_local and page.site.docstrings and re.fullmatch(r"\w+(?:\.\w+)+", fragment):
            return Unknown(f"`{fragment}` may name an object")
    if is_local:
        for host in including_pages(project, page.path):
            if not isinstance(hosted := find_anchor(project, host, fragment, on_github=False), Missing):
                return hosted
        if page.site and not is_built(page.site, page.path):
            return find_anchor(project, page.path, fragment, on_github=True)
    return answer
