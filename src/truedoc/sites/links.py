"""Where a link leads."""

from __future__ import annotations

import posixpath
import re
from typing import Literal
from urllib.parse import unquote

from truedoc.discovery.file_names import namesakes
from truedoc.discovery.pages import page_at
from truedoc.discovery.sites import all_sites, is_built
from truedoc.document.claims import Link
from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Missing, Namespace, Unknown
from truedoc.generators.base.files import is_readme
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.view import Answer, Destination, first_of
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, query
from truedoc.sites.any_reading import under_any_reading
from truedoc.sites.assembly import docstring_hosts, including_pages, is_note_on_folder
from truedoc.sites.conditions import is_left_out_by_template
from truedoc.sites.destinations import in_repository, is_in_a_folder_of_site
from truedoc.sites.github_links import on_github
from truedoc.sites.openness import why_open
from truedoc.sites.overlays import overlay_of
from truedoc.sites.own_urls import SiteUrl, site_urls
from truedoc.sites.readership import why_not_on_github
from truedoc.sites.repository_urls import repository_path_of
from truedoc.sites.substitutions import links_spoilt_by_substitutions, unexpanded_in_link
from truedoc.sites.unknown_sites import unknown_generator
from truedoc.sites.unmodelled import unmodelled_site
from truedoc.sites.view import view_of
from truedoc.syntax.values import repository_path
from truedoc.text.paths import FULL_URL, bare_address, is_within, split_target
from truedoc.text.regex import regex

_WEB = regex(r"(?i)https?://")
_MYST_SCHEME = regex(r"^(?:project|path):")
# `%BASE%` is a variable, but `%D1%87` is a percent-encoded letter.
_TEMPLATE = regex(
    r"[{}<>$|]|\.\.\.(?!/)|…|\*(?!$)|%s|%\(|^(?:@@?|%(?![C-F][A-F\d]%)|__)[A-Z][A-Z\d_]+[@%_]|^[A-Z]++(?:_[A-Z]++)++/"
)
_INTERLINK = regex(r"`~?([\w.]+)(?:\(\))?`")


@query
def links_in(project: Project, document: Document) -> tuple[Link, ...]:
    """A document's links, with those that its site makes of roles, as Sphinx's `extlinks` does."""
    site = document.page.site
    urls = generator_of(site).link_roles(project, site) if site else {}
    links = (*document.links, *links_spoilt_by_substitutions(project, document))
    if not urls:
        return links
    shortened = (
        Link(each.target.replaced(url.replace("%s", each.target.text)), each.block, each.label, form=_form_of(url))
        for each in document.references
        if (url := urls.get(each.role))
    )
    return (*links, *shortened)


def _form_of(url: str) -> Literal["bare", "html"]:
    """The form of the link that a role makes. A relative URL goes into the page as it is, like one in raw HTML."""
    return "bare" if _WEB.match(url) else "html"


@query
def resolve_link(project: Project, document: Document, link: Link) -> Answer | None:
    """The file that a link leads to; None where it leaves the project. The fragment isn't checked here.

    In `Missing`, the name is the path that isn't there, from the repository's root or the site's top.
    """
    answer = _resolve(project, document, link)
    if answer is not None and is_left_out_by_template(project, document, link.target.start):
        return Unknown("a template's condition leaves the link out of the page")
    return answer


def _resolve(project: Project, document: Document, link: Link) -> Answer | None:
    target, page = link.target.text.strip(), document.page
    if page.dialect == "myst":
        if link.form in ("markup", "html") and (unexpanded := unexpanded_in_link(project, document, target)):
            return unexpanded
        target = _MYST_SCHEME.sub("", target)
    if _WEB.match(target):
        return _published(project, document, target)
    if page.site:
        if templated := _through_template(project, page.site, page.path, target):
            return templated
        target = generator_of(page.site).without_base(target)
    if page.site and FULL_URL.match(target):
        return generator_of(page.site).resolve_scheme(view_of(project, page.site), target)
    if not target or FULL_URL.match(target):
        return None
    if interlink := _INTERLINK.fullmatch(unquote(target)):
        return _to_object(project, interlink[1])
    follow = _in_docstring if document.owner else _on_page
    answer = follow(project, document, link, target)
    if _TEMPLATE.search(split_target(target)[2] if isinstance(answer, Found) else target):
        return Unknown("the link holds a template")
    return answer


def _through_template(project: Project, site: Site, host: str, target: str) -> Answer | None:
    """Where a link leads that starts with a tag such as `{% link till.md %}` or `{{ site.baseurl }}`. Else None."""
    generator = generator_of(site)
    if tagged := generator.tagged_source(project, site, target):
        cause = generator.why_withheld(project, site, tagged[0]) if project.kind(tagged[0]) == "file" else None
        if cause is None or generator.why_withheld(project, site, host):
            return in_repository(project, site, *tagged)
        pages = Namespace(open_to=why_open(project, site, "pages"), is_site=True)
        return pages.lacks("", f"the site has no page for `{tagged[0]}`, which {cause}", site_path=tagged[0])
    url = generator.without_base(target)
    if url == target or not url.startswith("/") or _TEMPLATE.search(url):
        return None
    path, _, fragment = split_target(url)
    return view_of(project, site).at_url(unquote(path[1:]), unquote(fragment))


def _to_object(project: Project, name: str) -> Answer:
    """Where a quartodoc interlink leads, which names an object in backticks instead of a path."""
    from truedoc.python.inference import resolve

    if isinstance(resolve(project, name), Found):
        return Found(Destination("", False))
    return Unknown("the link names an object, which an inventory may supply")


def _on_page(project: Project, document: Document, link: Link, target: str) -> Answer:
    """Where a link on a page leads. One that fails there may hold on a page that includes it, or on GitHub."""
    page = document.page
    answer = _from_host(project, document, page.path, link, target)
    if not isinstance(answer, Found) and page.site is None and (unmodelled := unmodelled_site(project, page.path)):
        return under_any_reading(project, unmodelled, page.path, unquote(split_target(target)[0]))
    if not isinstance(answer, Missing):
        return answer
    hosts = including_pages(project, page.path)
    answer = first_of(answer, *(_from_host(project, document, host, link, target) for host in hosts))
    site = page.site
    if isinstance(answer, Missing) and site is None:
        return _wherever_read(project, document, link, target, answer)
    if not isinstance(answer, Missing) or site is None or hosts:
        return answer
    if is_within(page.path, site.root) and not is_built(site, page.path):
        in_repo = on_github(project, page.path, target)
        if "/" not in page.path and is_readme(page.path):
            return in_repo
        return first_of(in_repo, Unknown("the site doesn't build this file by itself"))
    if is_note_on_folder(project, site, page.path):
        return first_of(answer, on_github(project, page.path, target))
    is_partial = posixpath.basename(page.path).startswith("_") or "/_includes/" in f"/{page.path}"
    if is_partial and generator_of(site).has_partials:
        return Unknown("the path is from whichever page includes this file")
    return answer


def _wherever_read(project: Project, document: Document, link: Link, target: str, missing: Missing) -> Answer:
    """Where a link leads that is `missing` on GitHub, on a page of no known site."""
    doubt = why_not_on_github(project, document.path)
    overlay = overlay_of(project, document.path) if doubt else None
    path, _, fragment = map(unquote, split_target(target))
    if overlay is None:
        # Whoever renders it, a link to a page's source needs that file, unless a site's build writes it.
        may_be_written = all_sites(project) or unknown_generator(project, document.path)
        return missing.opened_to(doubt) if may_be_written or not path.endswith((".md", ".rst")) else missing
    view, host = view_of(project, overlay.site), overlay.original(document.path)
    staged = _on_site(SiteLink(view, host, link, path, fragment, is_markdown=document.page.dialect != "rst"))
    return missing.opened_to(staged.open_to) if isinstance(staged, Missing) else staged


def _in_docstring(project: Project, document: Document, link: Link, target: str) -> Answer:
    """Where a link in a docstring leads, from any of the pages that may show it."""
    site, owner = document.page.site, document.owner
    hosts = docstring_hosts(project, site, owner.module, owner.qualname, target) if site and owner else []
    if not hosts or target.startswith("#") or document.page.dialect == "plain":
        return Unknown("the link is from whichever page shows this docstring")
    if not re.search(r"[/#]|\.[a-z]{2,5}$", target):
        return Unknown("it may be code that only looks like a link")
    return first_of(*(_from_host(project, document, host, link, target) for host in hosts))


def _from_host(project: Project, document: Document, host: str, link: Link, target: str) -> Answer:
    """Where a link leads when its document is shown as part of the page `host`."""
    page = page_at(project, host)
    site = page.site if page else None
    if site and not site.holds(host):
        site = None  # The site only includes it.
    path, _, fragment = map(unquote, split_target(target))
    if not path:
        return Found(Destination(host, site is None, fragment))
    if site is None:
        return on_github(project, host, target)
    if (platform := generator_of(site).platform) and path.startswith("/"):
        return _published(project, document, platform.url + target) or Unknown(f"it leads to {platform.name}")
    is_markdown = document.page.dialect != "rst"
    return _on_site(SiteLink(view_of(project, site), host, link, path, fragment, is_markdown=is_markdown))


def _on_site(written: SiteLink) -> Answer:
    """Where the site's generator takes a link. A miss is open to any add-on that could mend the link."""
    project, site = written.view.project, written.view.site
    answer = generator_of(site).resolve_link(written)
    if isinstance(answer, Missing) and (rewriter := why_open(project, site, "links")) and _can_be_mended(written):
        return answer.opened_to(rewriter)
    return answer


def _can_be_mended(written: SiteLink) -> bool:
    """Whether code that rewrites links has something to go by: a file of that name, or a target that names no file."""
    name = posixpath.basename(written.path.rstrip("/"))
    return "." not in name.strip(".") or bool(namesakes(written.view.project, name))


def _on_own_site(project: Project, url: SiteUrl, fragment: str) -> Answer:
    """What the site has behind a full URL. Its host may keep redirects, so a miss is rarely proved."""
    answer = view_of(project, url.site).at_url(url.path, "" if url.doubt else fragment)
    if not isinstance(answer, Missing):
        return answer
    if url.doubt:
        return Unknown(url.doubt)
    if generator_of(url.site).is_whole_of_its_host and is_in_a_folder_of_site(project, url.site, url.path):
        return answer
    return answer.opened_to("the host may keep redirects that the repository doesn't show")


def _published(project: Project, document: Document, target: str) -> Answer | None:
    """Where a full URL leads within the project's repository or sites. None where it leads elsewhere."""
    address, query_string, fragment = split_target(target)
    address, fragment = bare_address(unquote(address)), unquote(fragment)
    answer: Answer
    if (in_repo := repository_path_of(project, address, query_string)) is not None:
        path = repository_path("", in_repo.lstrip("/"))
        is_source_view = "plain=1" in query_string or "colab." in address or "nbviewer" in address
        answer = in_repository(project, None, path, "" if is_source_view else fragment)
    elif readings := site_urls(project, address):
        answers = [_on_own_site(project, each, fragment) for each in readings]
        answer = first_of(*answers)
        if isinstance(answer, Found) and sum(isinstance(each, Found) for each in answers) > 1:
            answer = Found(answer.value._replace(fragment=""))  # There is no telling whose anchors are published.
    else:
        return None
    if isinstance(answer, Found):
        fragment = "" if document.page.is_history else answer.value.fragment
        return Found(answer.value._replace(is_published=True, fragment=fragment))
    if _TEMPLATE.search(unquote(target)):
        return Unknown("the link holds a template")
    return Unknown("the page describes the past") if document.page.is_history else answer
