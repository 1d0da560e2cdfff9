"""Where a link on a Docusaurus page leads: to a page's source, to a file that the build bundles, or to a URL."""

from __future__ import annotations

import posixpath

from truedoc.evidence.lookup import Found, Namespace, Unknown
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.node import from_page, leaves_site, stopped_at_root, without_unknown_base
from truedoc.generators.base.view import Answer, Destination, SiteView, first_of
from truedoc.generators.docusaurus.collections import Collection, collection_at, collections_of
from truedoc.generators.docusaurus.routes import is_draft, permalink
from truedoc.syntax.values import repository_path
from truedoc.text.paths import is_within, relative_to

_SITE_ALIAS = "@site/"


def resolve(written: SiteLink) -> Answer:
    path, collection = written.path, collection_at(written.view.site, written.host)
    if collection is None:
        return Unknown("the site doesn't build this file by itself")
    if written.link.form == "html":
        return _as_url(written, collection)
    if path.lower().endswith((".md", ".mdx")):
        return _to_page(written, collection)
    if path.startswith(_SITE_ALIAS):
        return written.view.at_path(_aliased(written), written.fragment)
    if path.startswith("/"):
        return _as_url(written, collection)
    if written.link.is_image:
        return written.as_source()
    url = _as_url(written, collection)
    if posixpath.splitext(path)[1] in ("", ".html") or isinstance(url, Found):
        return url
    source = written.as_source()
    is_folder = isinstance(source, Found) and written.view.project.kind(source.value.path) != "file"
    return url if is_folder else first_of(source, url)


def _aliased(written: SiteLink) -> str | None:
    """The file of a link that starts with `@site/`."""
    return repository_path(posixpath.dirname(written.view.site.config), written.path.removeprefix(_SITE_ALIAS))


def from_top(view: SiteView, href: str, fragment: str) -> Answer:
    """Where a link that starts with `/` leads. Docusaurus puts the base URL before it, unless that is there."""
    answer = view.follow("", href, fragment)
    return without_unknown_base(view, href, answer) if view.site.settings["base"] is None else answer


def _as_url(written: SiteLink, collection: Collection) -> Answer:
    view, settings = written.view, written.view.site.settings
    top = f"{collection.locale}/" if collection.locale else ""
    if written.path.startswith("/"):
        answer = from_top(view, written.path, written.fragment)
        return first_of(view.at_url(top + written.path[1:], written.fragment), answer) if top else answer
    if collection.route is None:
        return Unknown("this page's URL isn't known")
    urls = [from_page(top + each, written.path) for each in _page_urls(written, collection)]
    if any(leaves_site(url) for url in urls):
        if settings["base"] != "/":
            return Unknown("it leads out of the site")
        urls = [stopped_at_root(url) for url in urls]
    return first_of(*(view.at_url(url, written.fragment) for url in urls))


def _page_urls(written: SiteLink, collection: Collection) -> list[str]:
    """The URLs of the page from which a relative link may be followed.

    Without `trailingSlash`, the build checks links from the permalink, while a host may add a slash to that.
    """
    settings = written.view.site.settings
    url = permalink(collection, written.host, written.view.front_matter(written.host))
    bare, slashed = url.rstrip("/"), f"{url.rstrip('/')}/".lstrip("/")
    if isinstance(settings["trailingSlash"], bool):
        return [slashed if settings["trailingSlash"] else bare]
    if settings["trailingSlash"] is not None:
        return [url, bare, slashed]
    is_checked = settings["onBrokenLinks"] == "throw" and written.link.form != "html"
    return [url] if is_checked else [url, slashed]


def _to_page(written: SiteLink, collection: Collection) -> Answer:
    """Where a link to a page's source leads. Only the pages of the same plugin are looked at."""
    view = written.view
    paths = _source_paths(written, collection)
    present = [path for path in paths if view.project.kind(path) == "file"]
    faults = {path: _why_unlinked(view, collection, path) for path in present}
    if found := next((path for path, fault in faults.items() if fault is None), None):
        return Found(Destination(found, False, written.fragment))
    # It stays as it is written, so it may lead to a static file.
    if isinstance(as_url := _as_url(written, collection), Found):
        return as_url
    if present and is_draft(view.front_matter(written.host)):
        return Unknown("the page is a draft")
    if present:
        return Namespace(open_to=None, is_site=True).lacks(present[0], faults[present[0]] or "", path=present[0])
    if any(view.project.kind(each) for path in paths for each in _in_original(collection, path)):
        return Unknown("a translation falls back on the original")
    return view.at_path(paths[0] if paths else None, written.fragment)


def _source_paths(written: SiteLink, collection: Collection) -> list[str]:
    """The files that a link may name. Without a leading dot, it may be from its plugin's folder or the site's too."""
    path = written.path
    if path.startswith(_SITE_ALIAS):
        return list(filter(None, [_aliased(written)]))
    folders = [] if path.startswith("/") else [posixpath.dirname(written.host)]
    if not path.startswith(("./", "../")):
        folders += [collection.folder, *filter(None, [collection.original])]
        folders.append(posixpath.dirname(written.view.site.config))
    return [found for folder in folders if (found := repository_path(folder, path.lstrip("/")))]


def _in_original(collection: Collection, path: str) -> list[str]:
    """The file that a path in a translation falls back on, if any."""
    if not collection.locale or not is_within(path, collection.folder):
        return []
    return [posixpath.join(collection.original, relative_to(path, collection.folder))]


def _why_unlinked(view: SiteView, collection: Collection, path: str) -> str | None:
    """Why a file that is there gives a link from this collection no URL."""
    owner = collection_at(view.site, path)
    if owner is None:
        is_unsure = any(each.route is None for each in collections_of(view.site) if not view.project.kind(each.folder))
        is_unsure = is_unsure or view.site.is_dynamic("presets") or view.project.real_path(path) != path
        return None if is_unsure else f"the site doesn't build `{path}`, which lies outside `{collection.folder}`"
    if (owner.kind, owner.plugin) != (collection.kind, collection.plugin):
        return f"the site links by file only within one plugin, and `{path}` belongs to another"
    if not owner.builds(path):
        return f"the site builds no page from `{path}`"
    return f"the site builds no page from the draft `{path}`" if is_draft(view.front_matter(path)) else None
