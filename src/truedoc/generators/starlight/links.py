"""Where a link on a Starlight page, or in its sidebar, leads. Astro rewrites no link, not even for the base."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from truedoc.evidence.lookup import Found, Missing, Namespace, Unknown
from truedoc.generators.base.files import page_name
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.menus import entry_at, local_path
from truedoc.generators.base.model import Entry
from truedoc.generators.base.node import from_page, leaves_site, stopped_at_root, without_unknown_base
from truedoc.generators.base.view import Answer, SiteView, first_of
from truedoc.generators.starlight.routes import page_slug
from truedoc.syntax.javascript.model import items, option
from truedoc.syntax.values import Written, mapping, repository_path
from truedoc.text.paths import is_within


def resolve(written: SiteLink, rewriter: str | None) -> Answer:
    """Where a link leads. `rewriter` names a plugin that may add the base to links, or turn sources into URLs."""
    view, path = written.view, written.path
    if written.link.is_image and written.link.form != "html" and not path.startswith("/"):
        return Unknown("the path starts with an alias") if path.startswith(("@", "~", "$")) else written.as_source()
    if written.link.is_image and path.startswith("/"):
        # An image of the project's sources may be named from its top, as in `/src/assets/till.png`.
        bundled = view.at_path(repository_path(posixpath.dirname(view.site.config), path[1:]))
        if isinstance(bundled, Found) and written.link.form != "html":
            return bundled
    answer = follow(view, written.host, path, written.fragment, rewriter)
    if isinstance(answer, Missing) and path.endswith((".md", ".mdx")) and isinstance(written.as_source(), Found):
        evidence = "the site leaves a link to a page's source as it is, and doesn't serve that file"
        return (
            Unknown(rewriter)
            if rewriter
            else Namespace(open_to=None, is_site=True).lacks(answer.name, evidence, answer.candidates)
        )
    return answer


def follow(view: SiteView, host: str, href: str, fragment: str, rewriter: str | None) -> Answer:
    """Where a browser ends up with an `href` on the page `host`."""
    if href.startswith("/"):
        return _from_host_root(view, href, fragment, rewriter)
    return _from_own_page(view, host, href, fragment)


def _from_host_root(view: SiteView, href: str, fragment: str, rewriter: str | None) -> Answer:
    base = view.site.settings["base"]
    if base is None:
        return without_unknown_base(view, href, view.at_url(href[1:], fragment))
    if is_within(href.strip("/"), base.strip("/")):
        return view.follow("", href, fragment)
    if href == "/" or not view.serves(href[1:]):
        return Unknown("it leads to another part of the host")
    if rewriter:
        return Unknown(rewriter)
    evidence = f"the site is served under `{base}`, and Astro doesn't put that before a link"
    return Namespace(open_to=None, is_site=True).lacks(href[1:], evidence, (base[1:] + href[1:],))


def _from_own_page(view: SiteView, host: str, href: str, fragment: str) -> Answer:
    site = view.site
    if site.is_dynamic("slugs"):
        return Unknown("this page's URL isn't known")
    slug = page_slug(site, host, view.front_matter(host))
    answers: list[Answer] = []
    for ending in site.settings["endings"]:
        url = from_page(slug + ending if slug else "", href)
        if not leaves_site(url):
            answers.append(view.at_url(url, fragment))
        elif site.settings["base"] == "/":
            answers.append(view.at_url(stopped_at_root(url), fragment))
        else:
            answers.append(Unknown("it leads out of the site"))
    return first_of(*answers)


def entries(view: SiteView, sidebar: Any) -> Iterator[Entry]:
    """The slugs and links of the sidebar, in the default language."""
    top = view.site.settings["defaultLocale"]
    pending, seen = list(items(sidebar)), set()
    for item in pending:
        if id(item) in seen:
            continue
        seen.add(id(item))
        pending += items(mapping(item).get("items"))
        slug = item if isinstance(item, str) else option(item, "slug")
        if isinstance(slug, Written):
            yield entry_at(slug, _with_slug(view, f"{top}/{'' if slug == 'index' else slug}".strip("/")))
        elif path := local_path(mapping(item).get("link")):
            url = f"{top}/{unquote(path).lstrip('/')}".lstrip("/")
            yield entry_at(item["link"], view.at_url(url))


def _with_slug(view: SiteView, slug: str) -> Answer:
    answer = view.at_url(slug)
    if not isinstance(answer, Missing):
        return answer
    meant = tuple(map(page_name, answer.candidates))
    return Namespace(open_to=answer.open_to).lacks(slug, f"no page of the site has the slug `{slug}`", meant)
