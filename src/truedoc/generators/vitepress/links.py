"""Where a link on a VitePress page, or in its navigation, leads. It names a URL even where it ends in `.md`."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Missing, Namespace, Unknown
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.menus import entry_at, home_page_links, local_path
from truedoc.generators.base.model import Entry
from truedoc.generators.base.node import from_page, leaves_site
from truedoc.generators.base.view import Answer, SiteView, first_of
from truedoc.generators.vitepress.rewrites import rewritten
from truedoc.generators.vitepress.settings import read_settings
from truedoc.syntax.javascript.model import Pattern, items, option
from truedoc.syntax.values import mapping
from truedoc.text.foreign_patterns import foreign_match
from truedoc.text.paths import relative_to
from truedoc.text.regex import regex

_LEFT_AS_WRITTEN = regex(r"[^\n)]{0,200}\)\{[^\n}]{0,200}\b(?:target|download)\b")


def built_file(site: Site, path: str) -> str:
    return rewritten(site.settings["rewrites"], relative_to(path, site.root)).removesuffix(".md") + ".html"


def resolve(written: SiteLink) -> Answer:
    if written.link.is_image:
        return _to_asset(written)
    if written.link.form == "html":
        return first_of(written.as_url(), _to_asset(written)) if _is_media(written) else written.as_url()
    view = written.view
    answer = _to_page(written)
    if not isinstance(answer, Missing):
        return answer
    target = written.link.target
    if _LEFT_AS_WRITTEN.match(target.source.text, target.end):
        return Unknown("its `target` marks it as a link to another part of the host")
    verdicts = _ignore_verdicts(view, written.path)
    if True in verdicts:
        return Unknown("`ignoreDeadLinks` lists it")
    if not view.site.root and posixpath.splitext(written.host)[0].isupper() and isinstance(written.as_source(), Found):
        return Unknown("the page is also read on GitHub, where the link holds")
    if None in verdicts:
        return Namespace(open_to="`ignoreDeadLinks` may list it", is_site=answer.is_of_site).lacks(
            answer.name, answer.evidence, answer.candidates, path=answer.path, site_path=answer.site_path
        )
    return answer


def _is_media(written: SiteLink) -> bool:
    return posixpath.splitext(written.path)[1] not in ("", ".html", ".md")


def _to_asset(written: SiteLink) -> Answer:
    """Vite bundles a file from the page's folder or the site's. One in `public` is served from the top."""
    if written.path.startswith(("@", "~")):
        return Unknown("the path starts with an alias of the bundler")
    source = written.as_source()
    if written.path.startswith("/"):
        return source if isinstance(source, Found) else written.as_url()
    return first_of(source, written.as_url()) if written.link.form == "html" else source


def _to_page(written: SiteLink) -> Answer:
    view, site = written.view, written.view.site
    is_file = posixpath.splitext(written.path)[1] not in ("", ".html") and not written.path.startswith("/")
    source = written.as_source()
    if "rewrites" in site.dynamic and not written.path.startswith("/"):
        return source if is_file and isinstance(source, Found) else Unknown("this page's URL isn't known")
    url = from_page(built_file(site, written.host), written.path)
    if leaves_site(url):
        if is_file and isinstance(source, Found):
            evidence = f"the site doesn't serve `{source.value.path}`, which lies outside `{site.root}`"
            return Namespace(open_to=None, is_site=True).lacks(source.value.path, evidence, path=source.value.path)
        return source if is_file else Unknown("it leads out of the site")
    answer = _at(view, url, written.fragment, is_checked=site.settings["is_strict"])
    if is_file and isinstance(answer, Missing) and not isinstance(source, Found) and not site.settings["rewrites"]:
        return first_of(source, answer)  # The message speaks of the file, which is what the author had in mind.
    return answer


def _at(view: SiteView, url: str, fragment: str, *, is_checked: bool = False) -> Answer:
    """What is served for a URL once VitePress has given it its ending.

    `guide` is not `guide/index.html`. With `cleanUrls` a host takes it for that, but a link that `is_checked` by the
    build still fails it.
    """
    name = re.sub(r"\.(?:md|html)$", "", url)
    routes = view.routes()
    if url in routes and not url.endswith(".md"):
        return view.at_url(url, fragment)
    lacks_slash = f"{name}.html" not in routes and f"{name}/index.html" in routes
    if lacks_slash and (is_checked or not view.site.settings["cleanUrls"]):
        evidence = f"the site has no page `/{name}`; a folder's index needs its final slash"
        return Namespace(open_to=None, is_site=True).lacks(url, evidence, (f"{name}/",), site_path=f"/{name}")
    answer = view.at_url(name if url.endswith(".md") else url, fragment)
    if not isinstance(answer, Missing) or name == url:
        return answer
    meant = tuple(_as_written(each, url) for each in answer.candidates)
    return answer.restated(url, meant)


def _as_written(meant: str, url: str) -> str:
    """A suggestion with the ending that the link has."""
    ending = posixpath.splitext(url)[1]
    if meant.endswith("/") or not meant:
        return f"{meant}index{ending}"
    return meant if "." in posixpath.basename(meant) else meant + ending


def _ignore_verdicts(view: SiteView, path: str) -> list[bool | None]:
    """Whether each entry of `ignoreDeadLinks` singles the link out. A plain `true` says nothing of any link."""
    url = re.sub(r"\.(?:md|html)$", "", path if path.startswith(("/", "./")) else f"./{path}")
    url += "index" if url.endswith("/") else ""
    listed = option(read_settings(view.project, view.site.config), "ignoreDeadLinks")
    return [_matches(each, url) for each in items(listed)]


def _matches(ignored: Any, url: str) -> bool | None:
    """None where that can't be told."""
    if not isinstance(ignored, Pattern):
        return ignored == url if isinstance(ignored, str) else None
    return foreign_match(ignored.source, url, flags=re.IGNORECASE)


def entries(view: SiteView) -> Iterator[Entry]:
    yield from _in_menus(view)
    for page, link, path in home_page_links(view):
        url = from_page(built_file(view.site, page), unquote(path))
        if not leaves_site(url):
            yield entry_at(link, _at(view, url, ""))


def _in_menus(view: SiteView) -> Iterator[Entry]:
    """The links of the navigation bar and the sidebars, in each language."""
    config = read_settings(view.project, view.site.config)
    themes = [option(each, "themeConfig") for each in (config, *mapping(config, "locales").values())]
    pending: list[tuple[Any, Any]] = []
    for theme in themes:
        sidebar = option(theme, "sidebar")
        menus = [option(theme, "nav"), *(sidebar.values() if isinstance(sidebar, dict) else [sidebar])]
        pending += [(item, "") for menu in menus for item in ([menu] if isinstance(menu, dict) else items(menu))]
    seen = set()
    for item, inherited in pending:
        if not isinstance(item, dict) or id(item) in seen:
            continue
        seen.add(id(item))
        base = option(item, "base") or inherited
        pending += [(each, base) for each in items(item.get("items"))]
        path = local_path(item.get("link"))
        # Without a slash at its start, a link is from whichever page shows it.
        if path and isinstance(base, str) and (base + path).startswith("/") and "target" not in item:
            url = from_page("", re.sub(r"/+", "/", unquote(base + path)))
            yield entry_at(item["link"], _at(view, url, ""))
