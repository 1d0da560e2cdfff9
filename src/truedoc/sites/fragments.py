"""Whether a link's fragment is on the page that the link leads to."""

from __future__ import annotations

import posixpath
import re

from truedoc.document.claims import Link
from truedoc.document.defined import normal_name
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.generators.base.slugs import skeleton
from truedoc.generators.base.view import Destination
from truedoc.queries.project import Project
from truedoc.sites.absent import opened
from truedoc.sites.anchors import find_anchor, may_be_made_elsewhere
from truedoc.sites.assembly import assembled, including_pages, is_built, is_note_on_folder
from truedoc.sites.labels import site_labels
from truedoc.sites.overlays import overlay_of
from truedoc.sites.readership import why_not_on_github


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
        # MyST also takes a label as it is written, and with no page before it, any label, page or object of the site.
        name = normal_name(fragment)
        if any(name in part.labels for part in assembled(project, target.path)):
            return Found(fragment)
        beside = (posixpath.join(posixpath.dirname(page.path), fragment + suffix) for suffix in page.site.suffixes)
        if is_local and (name in site_labels(project, page.site) or any(map(project.kind, beside))):
            return Found(fragment)
        if is_local and page.site.docstrings and re.fullmatch(r"\w+(?:\.\w+)+", fragment):
            return Unknown(f"`{fragment}` may name an object")
    if is_local:
        for host in including_pages(project, page.path):
            if not isinstance(hosted := find_anchor(project, host, fragment, on_github=False), Missing):
                return hosted
            answer = opened(answer, hosted.open_to)
        if page.site and not is_built(page.site, page.path):
            return find_anchor(project, page.path, fragment, on_github=True)
    if page.site and is_note_on_folder(project, page.site, page.path):
        on_github = find_anchor(project, target.path, fragment, on_github=True)
        if isinstance(on_github, Found):
            return on_github
    if page.site is None and target.on_github and (doubt := why_not_on_github(project, page.path)):
        return _wherever_read(project, target, opened(answer, doubt))
    return answer


def _wherever_read(project: Project, target: Destination, missing: Missing) -> Lookup[str]:
    """Looks again for a fragment that GitHub lacks, since something else may render its page."""
    if may_be_made_elsewhere(project, target.path, target.fragment):
        return Unknown("whatever builds the page makes its own slugs")
    if overlay := overlay_of(project, target.path):
        # A translation may be given the ids of its original.
        original = find_anchor(project, overlay.original(target.path), target.fragment, on_github=False)
        if isinstance(original, (Found, Unknown)):
            return Unknown(f"the build may take the page's anchors from `{overlay.site.root}`")
    return missing
