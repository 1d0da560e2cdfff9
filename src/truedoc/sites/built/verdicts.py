"""What the built site shows of a claim that its sources leave open.

Each function gives `Found` or `Missing` only where a page that is not stale holds the very link or reference, its
remains, or the anchor's target. It gives None where the build says nothing.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from truedoc.discovery.pages import page_at
from truedoc.document.claims import Link, Reference
from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing
from truedoc.generators.base.slugs import skeleton
from truedoc.generators.base.view import Destination
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, query
from truedoc.sites.assembly import including_pages, names_object, rendering_pages
from truedoc.sites.built.currency import is_stale
from truedoc.sites.built.following import BUILT, find_file, find_id, link_ending
from truedoc.sites.built.html import BuiltPage, built_page
from truedoc.sites.built.pairing import AnyBuild, build_of, last_name, pages_by_name
from truedoc.sites.own_urls import site_urls
from truedoc.text.paths import FULL_URL, bare_address, split_target
from truedoc.text.regex import regex

Shown = Found[str] | Missing | None

_LONGEST_LEAD = 60
_LEAD_TO_A_ROLE = regex(r"(\w[\w ,]*) [:{][\w:]+[:}]`$")


class _Host(NamedTuple):
    """A built page that shows a document."""

    build: AnyBuild
    path: str
    page: BuiltPage


def _host(project: Project, source: str) -> _Host | None:
    """The built page of a source. None where the build lacks it, or it is stale."""
    page = page_at(project, source)
    build = build_of(project, page.site) if page else None
    path = build.pages.get(source) if build else None
    built = built_page(project, path) if path else None
    if build is None or path is None or built is None or is_stale(project, source, path):
        return None
    return _Host(build, path, built)


@query
def _hosts(project: Project, document: Document) -> tuple[_Host, ...]:
    """The built pages that show a document."""
    site, owner = document.page.site, document.owner
    if owner is None:
        sources = [document.path, *including_pages(project, document.path)]
    else:
        pages = rendering_pages(project, site, owner.module, owner.qualname) if site else []
        sources = [page for page in pages if names_object(project, page, owner.module, owner.qualname)]
    return tuple(filter(None, (_host(project, source) for source in sources)))


def _agreed(answers: Iterable[Lookup[str] | None]) -> Shown:
    """The first answer, where all of them find it or all miss it."""
    listed = list(answers)
    kinds = {type(each) for each in listed}
    return listed[0] if len(kinds) == 1 and isinstance(listed[0], (Found, Missing)) else None


def _counterparts(project: Project, document: Document, link: Link) -> Iterator[tuple[_Host, str]]:
    """What a link became on each page that shows it: the same URL, or else those with its last name and fragment."""
    written, site = link.target.text.strip(), document.page.site
    written = generator_of(site).without_base(written) if site else written
    label = skeleton(link.label.text) if link.label else None
    for host in _hosts(project, document):
        inner = [each.url for each in host.page.links if each.in_content]
        urls = [url for url in inner if unquote(url) == unquote(written)]
        urls = urls or [url for url in inner if link_ending(url) == link_ending(written) != ("", "")]
        with_its_text = [url for url in urls if (label, url) in host.page.labelled_links]
        yield from ((host, url) for url in with_its_text or urls)


def link_as_built(project: Project, document: Document, link: Link) -> Shown:
    """Whether a link leads to a file. Its fragment isn't looked for."""
    if FULL_URL.match(link.target.text):
        return _published(project, link.target.text)
    answers = [
        Found(url) if FULL_URL.match(url) else find_file(project, host.build, host.path, url)
        for host, url in _counterparts(project, document, link)
    ]
    if answers or document.page.dialect != "myst":
        return _agreed(answers)
    text = skeleton(link.label.text if link.label and link.label.text else link.target.text)
    is_unresolved = any(text in host.page.unresolved for host in _hosts(project, document))
    return BUILT.lacks(link.target.text, "the built page shows it as text") if is_unresolved else None


def _published(project: Project, url: str) -> Shown:
    """The file behind the site's own address. A miss proves nothing, since the host may keep redirects."""
    for reading in site_urls(project, bare_address(unquote(split_target(url)[0]))):
        build = None if reading.doubt else build_of(project, reading.site)
        answer = build and find_file(project, build, f"{build.top}/index.html", f"./{reading.path}")
        if isinstance(answer, Found):
            return answer
    return None


def anchor_as_built(project: Project, document: Document, link: Link, target: Destination) -> Shown:
    """Whether the page that a link leads to has its fragment."""
    shown = _agreed(_anchors(project, document, link, target))
    return shown.restated(target.fragment, shown.candidates) if isinstance(shown, Missing) else shown


def _anchors(project: Project, document: Document, link: Link, target: Destination) -> Iterator[Lookup[str] | None]:
    """Whether the fragment is there, for each built link that this one became."""
    if target.is_published:
        host = None if target.on_github else _host(project, target.path)
        yield find_id(project, host.build, host.path, target.fragment) if host else None
        return
    counterparts = list(_counterparts(project, document, link))
    if not counterparts and not target.on_github and not _may_be_outdated(project, document):
        host = _host(project, target.path)
        yield find_id(project, host.build, host.path, target.fragment) if host else None
    for host, url in counterparts:
        file = None if FULL_URL.match(url) else find_file(project, host.build, host.path, url)
        yield find_id(project, host.build, file.value, link_ending(url)[1]) if isinstance(file, Found) else None


def _may_be_outdated(project: Project, document: Document) -> bool:
    """Whether a build may lack a document's link because it is older, or has given that link another target."""
    build = build_of(project, document.page.site)
    if build is None or document.owner:
        return True
    if document.path not in build.pages:
        return bool(including_pages(project, document.path))
    host = _host(project, document.path)
    return host is None or bool(host.page.labelled_links)


def reference_as_built(project: Project, document: Document, reference: Reference) -> Shown:
    """Whether a label, document, target, substitution or footnote became what it stands for."""
    return _agreed(filter(None, (_reference_on(project, host, reference) for host in _hosts(project, document))))


def _reference_on(project: Project, host: _Host, reference: Reference) -> Shown:
    """What one built page shows of a reference: a link, or its bare text."""
    name = reference.target.text
    text = skeleton((reference.label or reference.target).text)
    if _has_link_to(host.page, reference):
        return Found(host.path)
    if _has_remains(host.page, reference):
        return BUILT.lacks(name, f"the built page shows `{name}` as text, so nothing defines it")
    # Sphinx marks a reference by its text, which others on the page may share.
    is_link = any(label == text for label, _ in host.page.labelled_links)
    if text not in host.page.unresolved and (is_link or not _stands_as_text(host.page, reference)):
        return Found(host.path) if is_link and reference.kind in {"label", "shortcut", "target"} else None
    if reference.kind == "role" and ((is_link and reference.label) or _may_have_been_offline(project, host.build)):
        return None
    return BUILT.lacks(name, f"the built page has no link for `{name}`, so nothing defines it")


def _has_link_to(page: BuiltPage, reference: Reference) -> bool:
    """Whether a link on the page has the document's name, or the label as its fragment."""
    if reference.kind not in {"role", "element"}:
        return False
    name = reference.target.text
    unprefixed = name.rpartition(":")[2]
    links = (link_ending(url) for _, url in page.labelled_links)
    if reference.role.endswith("doc"):
        return any(last == link_ending(f"{unprefixed}.html")[0] != "" for last, _ in links)
    return any(fragment and skeleton(fragment) in {skeleton(name), skeleton(unprefixed)} for _, fragment in links)


def _stands_as_text(page: BuiltPage, reference: Reference) -> bool:
    """Whether the page has a role's own text straight after the words that lead up to it in the source."""
    shown = reference.label or reference.target
    line = shown.source.text[max(0, shown.start - _LONGEST_LEAD) : shown.start].rpartition("\n")[2]
    lead = _LEAD_TO_A_ROLE.search(line) if reference.kind == "role" else None
    return lead is not None and skeleton(lead[1] + shown.text) in page.letters


def _has_remains(page: BuiltPage, reference: Reference) -> bool:
    """Whether the page's text has what Markdown leaves of a reference that it can't resolve."""
    name = reference.target.text
    remains = {
        "label": (f"][{name}]", f"[{name}][]"),
        "shortcut": (f"[{name}]",),
        "footnote": (f"[^{name}]",),
        "element": (f"?@{name}", f"?{name}"),
    }
    return any(re.search(rf"{re.escape(each)}(?![\w-])", page.text) for each in remains.get(reference.kind, ()))


def _may_have_been_offline(project: Project, build: AnyBuild) -> bool:
    """Whether the site takes names from other projects, and no page shows that the build could fetch them."""
    site = build.site
    return site is not None and generator_of(site).fetches_names(site) and not _has_fetched(project, site)


@query
def _has_fetched(project: Project, site: Site) -> bool:
    build = build_of(project, site)
    pages = (built_page(project, path) for path in (build.pages.values() if build else ()))
    return any(page.has_fetched_links for page in pages if page)


def entry_as_built(project: Project, site: Site | None, entry: str, host: str | None = None) -> Shown:
    """Whether the build has the page that a navigation lists: a toctree on the page `host`, or else the settings."""
    build = build_of(project, site) if site else None
    if site is None or build is None or re.search(r"[*?\[{]", entry):
        return None
    front = f"{build.top}/index.html"
    if generator_of(site).navigation_lists_urls:
        return _agreed([find_file(project, build, front, f"./{entry}")])
    if host is None and site.without_suffix(entry) == entry and entry.startswith("../"):
        return None  # It is a URL beside the site.
    name = f"{site.without_suffix(entry).lstrip('./')}.html"
    namesakes = pages_by_name(project, build.top).get(last_name(name), [])
    stem = re.sub(r"(?:/index|/README)?\.html$", "", name)
    if found := next((each for each in namesakes if each.endswith((f"/{stem}.html", f"/{stem}/index.html"))), None):
        return Found(found)
    if namesakes or not build.is_whole or posixpath.basename(name) in {"index.html", "README.html"}:
        return None
    # A menu keeps a dead entry as a link. A toctree drops it.
    menu = built_page(project, front)
    has_seen_it = (
        _host(project, host)
        if host
        else menu and any(link_ending(each.url) == link_ending(entry) for each in menu.links)
    )
    return BUILT.lacks(entry, f"the built site has no page for `{entry}`", site_path=entry) if has_seen_it else None
