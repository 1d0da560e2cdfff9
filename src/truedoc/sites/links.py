"""Where a link leads."""

from __future__ import annotations

import posixpath
import re
from urllib.parse import unquote

from truedoc.discovery.pages import page_at
from truedoc.discovery.sites import all_sites
from truedoc.document.claims import Link
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.queries.project import Project, query
from truedoc.sites import jekyll
from truedoc.sites.assembly import including_pages, is_built, names_object, rendering_pages
from truedoc.sites.destinations import Destination, in_repository, on_site
from truedoc.sites.own_urls import bare_address, repository_path_of, site_url
from truedoc.sites.site_links import Answer, SiteLink, first_of, resolve_on_site
from truedoc.sites.unknown_sites import unknown_generator
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.paths import FULL_URL, is_within
from truedoc.text.regex import regex

_WEB = regex(r"(?i)https?://")
_MYST_SCHEME = regex(r"^(?:project|path):")
_PLACEHOLDER = regex(r"[{}<>$|]|\.\.\.(?!/)|…|\*(?!$)|%s|%\(|\bpath/to/|(?i:\bx{3,}\b|\byour[-_])")
_STAND_IN = regex(r"(?i)(?:link|url|path|href|todo|tbd)(?:[-_ ].*[^/])?|[\w-]+[-_](?:url|uri|link|href|here)")
_VARIABLE = regex(r"[A-Z\d_]+_(?:URL|URI|LINK|PATH|ROOT|DIR|BASE)(?:[/#].*)?|(?:@@?|%|__)[A-Z][A-Z\d_]+[@%_].*")
_INTERLINK = regex(r"`~?([\w.]+)(?:\(\))?`")
_FOR_AGENTS = regex(r"(?:^|/)(?:(?:SKILL|AGENTS|CLAUDE|GEMINI)\.md$|\.(?:ai|agents?|claude|codex|cursor)/)")


def split_target(target: str) -> tuple[str, str, str]:
    """A link's path, query and fragment, as written."""
    rest, _, fragment = target.partition("#")
    path, _, query_string = rest.partition("?")
    return path, query_string, fragment


@query
def links_in(project: Project, document: Document) -> tuple[Link, ...]:
    """A document's links, with those that Sphinx's `extlinks` makes of roles."""
    site = document.page.site
    patterns = {role: strings(stated)[:1] for role, stated in mapping(site and site.settings, "extlinks").items()}
    shortened = (
        Link(each.target.replaced(pattern.replace("%s", each.target.text)), each.block, each.label, form="bare")
        for each in document.references
        for pattern in patterns.get(each.role, ())
        if _WEB.match(pattern)
    )
    return (*document.links, *shortened) if patterns else document.links


@query
def resolve_link(project: Project, document: Document, link: Link) -> Answer | None:
    """The file that a link leads to; None where it leaves the project. The fragment isn't checked here.

    In `Missing`, the name is the path that isn't there, from the repository's root or the site's top.
    """
    target, page = link.target.text.strip(), document.page
    if page.dialect == "myst":
        target = _MYST_SCHEME.sub("", target)
    if _WEB.match(target):
        return _published(project, document, target)
    if page.site and page.site.generator == "jekyll" and "{" in target:
        if tagged := jekyll.tagged_source(project, page.site, target):
            return in_repository(project, page.site, *tagged)
        target, is_from_top = jekyll.without_base(target)
        if is_from_top and target.startswith("/") and not _PLACEHOLDER.search(target):
            path, _, fragment = split_target(target)
            return on_site(project, page.site, unquote(path[1:]), unquote(fragment))
    if not target or FULL_URL.match(target):
        return None
    if interlink := _INTERLINK.fullmatch(unquote(target)):
        return _to_object(project, interlink[1])
    answer = (
        _in_docstring(project, document, link, target) if document.owner else _on_page(project, document, link, target)
    )
    if not isinstance(answer, Found) and _holds_placeholder(project, target, answer):
        return Unknown("the link holds a template or a placeholder")
    if _PLACEHOLDER.search(split_target(target)[2]):
        return Unknown("the link holds a template or a placeholder")
    if isinstance(answer, Missing) and (
        _VARIABLE.fullmatch(target) or (_STAND_IN.fullmatch(target) and "." not in target)
    ):
        return Unknown("the link is a placeholder")
    return answer


def _holds_placeholder(project: Project, target: str, answer: Answer) -> bool:
    """A folder such as `your_first_shop` is none where the repository has it."""
    folder = posixpath.dirname(answer.name) if isinstance(answer, Missing) else ""
    if _PLACEHOLDER.search(folder) and project.kind(folder):
        target = posixpath.basename(target)
    return _PLACEHOLDER.search(target) is not None


def _to_object(project: Project, name: str) -> Answer:
    """A quartodoc interlink, which names an object in backticks instead of a path."""
    from truedoc.python.inference import resolve

    if isinstance(resolve(project, name), Found):
        return Found(Destination("", False))
    return Unknown("the link names an object, which an inventory may supply")


def _on_page(project: Project, document: Document, link: Link, target: str) -> Answer:
    page = document.page
    answer = _from_host(project, document, page.path, link, target)
    if not isinstance(answer, Missing):
        return answer
    hosts = including_pages(project, page.path)
    answer = first_of(answer, *(_from_host(project, document, host, link, target) for host in hosts))
    site = page.site
    is_partial = site and (posixpath.basename(page.path).startswith("_") or "/_includes/" in f"/{page.path}")
    if isinstance(answer, Missing) and site and not hosts and site.generator != "docusaurus":
        if is_within(page.path, site.root) and not is_built(site, page.path):
            return first_of(
                _on_github(project, page.path, link, target), Unknown("the site doesn't build this file by itself")
            )
        if is_partial and site.generator in {"jekyll", "quarto"}:
            return Unknown("the path is from whichever page includes this file")
    return answer


def _in_docstring(project: Project, document: Document, link: Link, target: str) -> Answer:
    site, owner = document.page.site, document.owner
    hosts = rendering_pages(project, site, owner.module, owner.qualname) if site and owner else []
    if not hosts or target.startswith("#") or document.page.dialect == "plain":
        return Unknown("the link is from whichever page shows this docstring")
    if not re.search(r"[/#]|\.[a-z]{2,5}$", target):
        return Unknown("it may be code that only looks like a link")
    if owner and not names_object(project, hosts[0], owner.module, owner.qualname):
        return Unknown("no page is known to show this docstring")
    by_folder = {posixpath.dirname(host): host for host in reversed(hosts)}
    return first_of(
        *(_from_host(project, document, host, link, target) for host in hosts if host in by_folder.values())
    )


def _from_host(project: Project, document: Document, host: str, link: Link, target: str) -> Answer:
    page = page_at(project, host)
    site = page.site if page else None
    if site and site.generator == "sphinx" and not is_within(host, site.root):
        site = None  # The site only includes it.
    path, _, fragment = map(unquote, split_target(target))
    if not path:
        return Found(Destination(host, site is None, fragment))
    if site is None:
        return _on_github(project, host, link, target)
    if site.generator == "doc-builder" and path.startswith("/"):
        return _published(project, document, f"https://huggingface.co{target}") or Unknown("it leads to the Hub")
    written = SiteLink(project, site, host, link, path, fragment, document.page.dialect != "rst")
    return resolve_on_site(written)


def _on_github(project: Project, host: str, link: Link, target: str) -> Answer:
    path, query_string, fragment = map(unquote, split_target(target))
    start = "" if path.startswith("/") else posixpath.dirname(host)
    found = repository_path(start, path.lstrip("/"))
    if "\\" in path:
        return Missing("a link separates folders with `/`, not `\\`", path, (path.replace("\\", "/"),))
    answer = in_repository(project, None, found, "" if "plain=1" in query_string and fragment[:1] != "L" else fragment)
    if not isinstance(answer, Missing):
        return answer
    if path.startswith("/") and re.match(r"/[\w.-]+/[\w.-]+/(?:issues|pull|blob|tree|wiki|commit|releases)\b", path):
        return Unknown("it leads to another part of GitHub")
    if _FOR_AGENTS.search(host) and _is_above(project, host, path):
        return Unknown("an agent's instructions may be read from another folder")
    if _is_generated(project, host):
        return Unknown("a client generator writes this page")
    is_source_link = path.endswith((".md", ".mdx")) and not path.startswith("/")
    if not is_source_link and (sign := unknown_generator(project, host)):
        return Unknown(f"going by {sign}, a generator that truedoc doesn't know builds this page")
    for site in all_sites(project):
        if site.generator == "jekyll" and is_built(site, host):
            written = SiteLink(project, site, host, link, path, fragment, is_markdown=True)
            return first_of(answer, served) if isinstance(served := written.as_url(), Found) else answer
    return answer


def _is_generated(project: Project, host: str) -> bool:
    folder = posixpath.dirname(host)
    homes = {folder, posixpath.dirname(folder)} - {""}
    return any(name in project.listing(home) for home in homes for name in (".openapi-generator", ".swagger-codegen"))


def _is_above(project: Project, host: str, path: str) -> bool:
    """Whether a path leads somewhere from one of the folders above a page."""
    parts = host.split("/")[:-1]
    places = (repository_path("/".join(parts[:depth]), path) for depth in range(len(parts)))
    return not path.startswith(("../", "/")) and any(place and project.kind(place) for place in places)


def _published(project: Project, document: Document, target: str) -> Answer | None:
    address, query_string, fragment = split_target(target)
    address, fragment = bare_address(unquote(address)), unquote(fragment)
    answer: Answer
    if (in_repo := repository_path_of(project, address, query_string)) is not None:
        path = repository_path("", in_repo.lstrip("/"))
        is_source_view = "plain=1" in query_string or "colab." in address or "nbviewer" in address
        answer = in_repository(project, None, path, "" if is_source_view else fragment)
    elif on_own := site_url(project, address):
        answer = on_site(project, on_own.site, on_own.path, "" if on_own.doubt else fragment)
        if on_own.doubt and isinstance(answer, Missing):
            return Unknown(on_own.doubt)
    else:
        return None
    if isinstance(answer, Found):
        return Found(
            answer.value._replace(is_published=True, fragment="" if document.page.is_history else answer.value.fragment)
        )
    if _PLACEHOLDER.search(unquote(target)):
        return Unknown("the link holds a template or a placeholder")
    return Unknown("the page describes the past") if document.page.is_history else answer
