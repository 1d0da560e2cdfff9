"""Docusaurus.

`Site.settings` holds what is worked out from the settings file: the `collections`, the further `locales`,
the `static` folders, and a few plain options. None, or for `trailingSlash` a string, means computed.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from truedoc.document.defined import Definitions
from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.generators.base import slugs
from truedoc.generators.base.effects import AddOn, hidden_settings, unknown
from truedoc.generators.base.files import copied_files, files_under, page_name
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.model import BuildFault, Entry, FrontMatter, NeededPath, Strictness
from truedoc.generators.base.node import as_base, why_added
from truedoc.generators.base.node_generator import NodeGenerator
from truedoc.generators.base.slugs import FOOTNOTE_IDS
from truedoc.generators.base.view import Answer, SiteView
from truedoc.generators.docusaurus import links, needed, plugins, sidebars
from truedoc.generators.docusaurus.collections import Collection, collection_at, collections_of, read_collections
from truedoc.generators.docusaurus.routes import files_of, is_draft, permalink
from truedoc.queries.project import Project
from truedoc.syntax.javascript.model import is_computed, option, text_option, texts
from truedoc.syntax.settings_files import javascript_file
from truedoc.syntax.values import repository_path
from truedoc.text.paths import is_within, relative_to
from truedoc.text.regex import regex

_SCRIPTS = (".js", ".jsx", ".ts", ".tsx")
_OF_A_BLOG = regex(r"(?:page/\d+|archive|authors(?:/.*)?|(?:rss|atom)\.x[ms]l|feed\.json)?")
_VERSION = regex(r"v?\d[\d.x]*(?:/.*)?")
_ID_IN_COMMENT = regex(r"<!--\s*#(\S+?)(?:\s|-->)")
_PLAIN_COMPONENTS = frozenset({"Tabs", "TabItem", "Admonition", "Details", "CodeBlock", "DocCardList", "TOCInline"})


class Docusaurus(NodeGenerator):
    name = "docusaurus"
    config_names = tuple(f"docusaurus.config.{suffix}" for suffix in ("js", "ts", "mjs", "cjs", "mts", "cts"))
    routing_keys = ("slug", "id", "draft", "parse_number_prefixes")
    made_urls = regex(r"(?:[\w-]+/)?(?:search/?|opensearch\.xml)")
    made_anchors = regex(rf"__.*|footnote-label|{FOOTNOTE_IDS}")
    build_marks = ("assets/js",)
    plain_components = _PLAIN_COMPONENTS
    has_partials = True
    has_urls_from_root = False

    def read_site(self, project: Project, config: str) -> Site:
        home, stated = posixpath.dirname(config), javascript_file(project, config)
        locales = _further_locales(stated)
        collections = list(read_collections(project, home, stated, locales or []))
        static = texts(option(stated, "staticDirectories", default=["static"]))
        static_folders = [repository_path(home, each) for each in (["static"] if static is None else static)]
        slash = option(stated, "trailingSlash")
        base = as_base(text_option(stated, "baseUrl", default="/"))
        settings = {
            "collections": [each._asdict() for each in collections],
            "locales": locales or [],
            "static": [each for each in static_folders if each is not None],
            "base": base,
            "trailingSlash": slash if isinstance(slash, (bool, type(None))) else "computed",
            "onBrokenLinks": text_option(stated, "onBrokenLinks", default="throw"),
            "onBrokenAnchors": text_option(stated, "onBrokenAnchors", default="warn"),
            "md_is_commonmark": option(stated, "markdown", "format") in ("detect", "md"),
            "keeps_case": option(stated, "markdown", "anchors", "maintainCase", default=False) is not False,
        }
        is_computed_by_name = {
            ALL_SETTINGS: not isinstance(stated, dict) or is_computed(option(stated, "presets")),
            "i18n": locales is None,
            "staticDirectories": static is None or None in static_folders,
        }
        docs_first = sorted(collections, key=lambda each: each.kind != "docs")
        root, *more = dict.fromkeys([each.folder for each in docs_first] or [posixpath.join(home, "docs")])
        host = text_option(stated, "url", default="")
        return Site(
            self.name,
            root,
            config,
            settings,
            frozenset(name for name, is_so in is_computed_by_name.items() if is_so),
            suffixes={".md": "mdx", ".mdx": "mdx"},
            folders=tuple(more),
            url=host.rstrip("/") + base if host and base else None,
        )

    def settings_files(self, project: Project, site: Site) -> list[str]:
        return [site.config, *(each.sidebars for each in collections_of(site) if each.sidebars)]

    def renders(self, project: Project, site: Site, path: str) -> bool:
        collection = collection_at(site, path)
        return collection is not None and collection.takes(path)

    def is_excluded(self, site: Site, path: str) -> bool:
        collection = collection_at(site, path)
        return collection is None or not collection.builds(path)

    def add_ons(self, project: Project, site: Site) -> Iterator[AddOn]:
        if ALL_SETTINGS in site.dynamic:
            yield hidden_settings(site.config)
        else:
            yield from plugins.add_ons(project, javascript_file(project, site.config), site.config)
        for collection in collections_of(site):
            if collection.is_staged:
                yield unknown(f"the script that stages `{collection.folder}`")

    def strictness(self, site: Site, recipes: Mapping[str, str]) -> Strictness | None:
        """By default, a broken link fails the build and a broken anchor doesn't."""
        levels: dict[BuildFault, object] = {
            "file": site.settings["onBrokenLinks"],
            "anchor": site.settings["onBrokenAnchors"],
        }
        return Strictness(site.config, frozenset(fault for fault, level in levels.items() if level == "throw"))

    def built_paths(self, site: Site, path: str, front_matter: FrontMatter) -> list[str]:
        collection = collection_at(site, path)
        if collection is None or collection.route is None or is_draft(front_matter(path)):
            return []
        return files_of(site, permalink(collection, path, front_matter(path)), collection.locale)

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        files: dict[str, str] = {}
        for top in ["", *(f"{each}/" for each in site.settings["locales"])]:
            for folder in site.settings["static"]:
                files = copied_files(project, folder, top) | files
        for collection in _routed(site, "pages"):
            for path in files_under(project, collection.folder):
                if path.endswith(_SCRIPTS) and collection.builds(path):
                    files |= dict.fromkeys(files_of(site, permalink(collection, path, {}), collection.locale), path)
        return files

    def sourceless_files(self, project: Project, site: Site) -> Iterator[str]:
        urls, _ = plugins.redirects(javascript_file(project, site.config))
        for collection in _routed(site, "docs"):
            urls += sidebars.generated_indexes(project, collection)
        return (file for url in urls for file in files_of(site, url.strip("/")))

    def fallback_files(self, url: str) -> Iterable[str]:
        """Its router takes a URL with or without the final slash."""
        return [f"{url.rstrip('/')}.html"]

    def why_served(self, view: SiteView, url: str) -> str | None:
        site, config = view.site, javascript_file(view.project, view.site.config)
        if "staticDirectories" in site.dynamic or any(each.route is None for each in collections_of(site)):
            return f"{site.config} is computed"
        if not plugins.redirects(config)[1]:
            return "the site's redirects are computed"
        name, _, ending = url.rstrip("/").rpartition(".")
        if ending in plugins.redirected_endings(config) and view.serves(name):
            return f"the site redirects URLs that end in `.{ending}`"
        if reason := why_added(view, self.add_ons(view.project, site), url):
            return reason
        first, _, rest = url.partition("/")
        if "i18n" in site.dynamic and view.serves(rest):
            return "the site's languages are computed"
        url = (rest if first in site.settings["locales"] else url).rstrip("/")
        if any(view.may_supply(posixpath.join(folder, url)) for folder in site.settings["static"]):
            return f"the build may supply `/{url}`"
        serving = (each for each in collections_of(site) if is_within(url, each.route or ""))
        return next(filter(None, (_why_made(view, each, url) for each in serving)), None)

    def url_to_suggest(self, route: str, written: str) -> str:
        return page_name(route)

    def resolve_link(self, written: SiteLink) -> Answer:
        return links.resolve(written)

    def anchors(self, site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
        """An imported file numbers its repeated headings by itself."""
        ids = super().anchors(site, path, parts)
        return ids.union(*(slugs.heading_ids(part.titles, self.slugger(site)) for part in parts))

    def why_anchor_possible(self, view: SiteView, path: str, fragment: str) -> str | None:
        source = view.project.source(path)
        is_stated = source is not None and fragment in _ID_IN_COMMENT.findall(source.text)
        return f"a comment gives a heading the id `{fragment}`" if is_stated else None

    def has_unknown_slugs(self, site: Site) -> bool:
        return bool(site.settings["keeps_case"])

    def navigation(self, view: SiteView) -> Iterable[Entry]:
        return sidebars.entries(view)

    def needed_paths(self, view: SiteView) -> Iterable[NeededPath]:
        return needed.needed_paths(view)


def _further_locales(config: Any) -> list[str] | None:
    """Each language but the default one. None where they are computed, or have other folders than their codes."""
    default = text_option(config, "i18n", "defaultLocale", default="en")
    locales = texts(option(config, "i18n", "locales", default=[]))
    if default is None or locales is None:
        return None
    if any(option(config, "i18n", "localeConfigs", each, key) for each in locales for key in ("baseUrl", "path")):
        return None
    return [locale for locale in locales if locale != default]


def _routed(site: Site, kind: str) -> list[Collection]:
    """The site's collections of one kind whose URLs are known."""
    return [each for each in collections_of(site) if each.kind == kind and each.route is not None]


def _why_made(view: SiteView, collection: Collection, url: str) -> str | None:
    """Why a plugin may serve a URL under its route although the repository has no page for it."""
    inner = relative_to(url, collection.route or "") if url != collection.route else ""
    if collection.kind != "pages" and is_within(inner, collection.tags):
        return "the site may list pages by tag"
    if collection.kind == "blog":
        has_posts = bool(files_under(view.project, collection.folder))
        return "the blog may list its posts there" if has_posts and _OF_A_BLOG.fullmatch(inner) else None
    if collection.kind == "docs" and (reason := _why_among_docs(view, collection, inner)):
        return reason
    stem = posixpath.join(collection.folder, inner)
    sources = (f"{stem}.md", f"{stem}.mdx", f"{stem}/index.md")
    if any(view.project.kind(path) and view.project.real_path(path) != path for path in sources):
        return "it lies behind a symbolic link"
    if any(view.may_supply(path) for path in sources if not view.project.kind(path)):
        return f"the build may write the page `/{url}`"
    return None


def _why_among_docs(view: SiteView, collection: Collection, inner: str) -> str | None:
    """Why the docs plugin may serve a URL that no page has. `inner` is that URL from the collection's route."""
    route = collection.route or ""
    below = [each for each in _routed(view.site, "docs") if each.route != route and is_within(each.route or "", route)]
    is_in_a_version = any(is_within(posixpath.join(route, inner), each.route or "") for each in below)
    if _VERSION.fullmatch(inner) and not is_in_a_version:
        return "a version that the repository no longer has may be published there"
    if any(each.may_be_last and view.serves(f"{each.route}/{inner}") for each in below):
        return "the site may serve a released version at this address"
    if inner.startswith("category/") and sidebars.has_unseen_categories(view.project, collection):
        return "the site's sidebars are computed"
    return None if view.project.kind(collection.folder) else f"the build may make `{collection.folder}`"


GENERATOR = Docusaurus()
