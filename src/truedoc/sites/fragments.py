"""Whether a link's fragment is on the page that the link leads to."""

from __future__ import annotations

import posixpath
import re

from truedoc.discovery.sites import is_built
from truedoc.document.claims import Link
from truedoc.document.defined import normal_name
from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.generators.base.model import FROM_ANOTHER_PROJECT
from truedoc.generators.base.slugs import skeleton, titles_in
from truedoc.generators.base.view import Destination
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, query
from truedoc.sites.anchors import find_anchor, may_be_made_elsewhere
from truedoc.sites.any_reading import may_have_anchor
from truedoc.sites.assembly import assembled, including_pages, is_note_on_folder, site_definitions
from truedoc.sites.ignored_references import why_ignored
from truedoc.sites.labels import labels_outside_pages
from truedoc.sites.overlays import overlay_of
from truedoc.sites.readership import why_not_on_github
from truedoc.sites.unmodelled import unmodelled_site
from truedoc.sites.view import site_names, view_of


def resolve_fragment(project: Project, document: Document, link: Link, target: Destination) -> Lookup[str] | None:
    """Whether the link's destination has its fragment. None where fragments there are not a page's to define."""
    page, fragment = document.page, target.fragment
    answer = find_anchor(project, target.path, fragment, on_github=target.on_github)
    if not isinstance(answer, Missing) or target.is_published:
        return answer
    if page.site and page.kind == "notebook" and skeleton(fragment) in map(skeleton, answer.candidates):
        return Found(fragment)  # nbsphinx lets a notebook name any section in Jupyter's way.
    is_local = target.path == page.path
    if named := _by_name(project, document, link, target):
        return named
    if is_local:
        for host in including_pages(project, page.path):
            if not isinstance(hosted := find_anchor(project, host, fragment, on_github=False), Missing):
                return hosted
            answer = answer.opened_to(hosted.open_to)
        if page.site and not is_built(page.site, page.path):
            return find_anchor(project, page.path, fragment, on_github=True)
        if _may_be_fetched(document, link):
            answer = answer.opened_to(FROM_ANOTHER_PROJECT)
    if page.site and is_note_on_folder(project, page.site, page.path):
        on_github = find_anchor(project, target.path, fragment, on_github=True)
        if isinstance(on_github, Found):
            return on_github
    if page.site is None and target.on_github and (doubt := why_not_on_github(project, page.path)):
        unmodelled = unmodelled_site(project, target.path)
        is_dead = unmodelled and not may_have_anchor(project, unmodelled, target.path, fragment)
        return _wherever_read(project, target, answer if is_dead else answer.opened_to(doubt))
    return answer


def _by_name(project: Project, document: Document, link: Link, target: Destination) -> Found[str] | Unknown | None:
    """What the generator finds for a fragment that is no id of the page: a label, a document or an object.

    None where it finds nothing, or looks no further.
    """
    page, fragment = document.page, target.fragment
    if page.site is None:
        return None
    if link.target.text.startswith("#") and _is_in_another_chapter(project, page.site, page.path, fragment):
        return Found(fragment)
    if page.dialect != "myst" or link.form != "markup":
        return None
    # MyST also takes a label as it is written, and with no page before it, any label, page or object of the site.
    name, is_local = normal_name(fragment), target.path == page.path
    if any(name in part.labels for part in assembled(project, target.path)):
        return Found(fragment)
    if not is_local:
        return None
    beside = (posixpath.join(posixpath.dirname(page.path), fragment + suffix) for suffix in page.site.suffixes)
    names = site_names(project, page.site)
    if any(map(project.kind, beside)) or (names and isinstance(names.find_label(fragment), Found)):
        return Found(fragment)
    if generator_of(page.site).resolve_role(view_of(project, page.site), "myst", fragment):
        return Found(fragment)
    if (page.site.docstrings or _may_be_fetched(document, link)) and re.fullmatch(r"\w+(?:\.\w+)+", fragment):
        return Unknown(f"`{fragment}` may name an object")
    if page.site.docstrings and (path := labels_outside_pages(project).get(name)):
        return Unknown(f"{path} may bring it to the site")
    if fragment in _entry_names(project, page.site):
        return Found(fragment)
    ignored = why_ignored(page.site, fragment)
    return Unknown(ignored) if ignored else None


def _may_be_fetched(document: Document, link: Link) -> bool:
    """Whether it is MyST's `[text](#name)`, which is looked for last in the inventories of other projects."""
    site = document.page.site
    is_by_name = document.page.dialect == "myst" and link.form == "markup" and link.target.text.startswith("#")
    return is_by_name and site is not None and generator_of(site).fetches_names(site)


@query
def _entry_names(project: Project, site: Site) -> frozenset[str]:
    """The targets of the site's API entries as they are written, such as a module's name without a dot."""
    return frozenset(name for each in site_definitions(project, site).values() for name in each.api_targets)


def _is_in_another_chapter(project: Project, site: Site, path: str, fragment: str) -> bool:
    """Whether a heading has the id on one of the pages to which the generator may send a bare `#id`."""
    generator = generator_of(site)
    for host in (path, *including_pages(project, path)):
        for other in generator.pages_sharing_ids(view_of(project, site), host):
            parts = assembled(project, other)
            stated = {title.explicit_id for title in titles_in(parts)}
            if fragment in stated or fragment in generator.anchors(site, other, parts):
                return True
    return False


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
