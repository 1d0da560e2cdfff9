"""Starlight.

`Site.root` is `src/content/docs`, and its one further folder is `src/pages`. `Site.settings` holds what is worked out
from `astro.config.mjs`. There, the locale that is served from the top is `""`, and a `base` of None is computed.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from types import MappingProxyType
from typing import Any
from urllib.parse import unquote

from truedoc.document.defined import Definitions
from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.generators.base.config import is_true
from truedoc.generators.base.effects import AddOn, hidden_settings, unknown, why_any_may
from truedoc.generators.base.files import copied_files, files_under, page_name
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.menus import entry_at, home_page_links, needed_file
from truedoc.generators.base.model import Entry, FrontMatter, NeededPath
from truedoc.generators.base.node import (
    add_on_of,
    as_base,
    enabled,
    fits_route,
    has_parameters,
    markdown_add_ons,
    package_of,
    why_added,
)
from truedoc.generators.base.node_generator import NodeGenerator
from truedoc.generators.base.slugs import FOOTNOTE_IDS
from truedoc.generators.base.view import Answer, SiteView
from truedoc.generators.starlight import links
from truedoc.generators.starlight.routes import (
    PAGE_SUFFIXES,
    file_of,
    in_each_language,
    is_astro_page,
    page_slug,
    route_in_pages,
)
from truedoc.queries.project import Project, text_of
from truedoc.syntax.javascript.model import Call, is_computed, items, option, text_option
from truedoc.syntax.settings_files import javascript_file
from truedoc.syntax.values import COMPUTED, mapping, repository_path
from truedoc.text.regex import regex

_PACKAGE = "@astrojs/starlight"
_ASIDES = ["note", "tip", "caution", "danger"]
_COLLECTION_FILES = ("content.config.ts", "content.config.js", "content.config.mjs", "content/config.ts")
_BASE_FLAG = regex(r"--base[ =]")
_OWN_LOADER = regex(r"generateId|\bdocs\s*:\s*defineCollection\(\{\s*loader\s*:(?!\s*docsLoader\()")
_PLAIN_COMPONENTS = frozenset(
    {"Aside", "Badge", "Card", "CardGrid", "Code", "FileTree", "Icon"}
    | {"LinkButton", "LinkCard", "Steps", "Tabs", "TabItem"}
)


class Starlight(NodeGenerator):
    name = "starlight"
    config_names = tuple(f"astro.config.{suffix}" for suffix in ("mjs", "ts", "js", "mts", "cjs"))
    routing_keys = ("slug", "draft")
    made_urls = regex(r"(?:_astro|pagefind)/.*|sitemap-[\w-]+\.xml")
    made_anchors = regex(rf"_top|starlight__.*|tab-(?:panel-)?\d.*|footnote-label|{FOOTNOTE_IDS}")
    build_marks = ("_astro",)
    plain_components = _PLAIN_COMPONENTS
    has_partials = True
    link_attributes = MappingProxyType({"LinkCard": ("href",), "LinkButton": ("href",)})

    def detect(self, project: Project, path: str) -> Site | None:
        return self.read_site(project, path) if _PACKAGE in text_of(project, path) else None

    def read_site(self, project: Project, config: str) -> Site:
        home, astro = posixpath.dirname(config), javascript_file(project, config)
        options = _starlight_options(astro)
        source = _folder(home, astro, "srcDir", "src")
        sources = posixpath.join(home, "src") if source is None else source
        locales = option(options, "locales", default={})
        default = text_option(options, "defaultLocale", default="root")
        redirects = option(astro, "redirects", default={})
        base = None if _is_given_a_base(project, home) else as_base(text_option(astro, "base", default="/"))
        settings = {
            "base": base,
            "public": _folder(home, astro, "publicDir", "public"),
            "format": text_option(astro, "build", "format", default="directory"),
            "endings": _endings(astro),
            "locales": ["" if each == "root" else str(each) for each in mapping(locales) if isinstance(each, str)],
            "old_urls": [str(each).strip("/") for each in mapping(redirects) if isinstance(each, str)],
            "containers": _ASIDES,
        }
        settings["defaultLocale"] = _default_locale(default, mapping(locales))
        loaders = "\n".join(text_of(project, posixpath.join(sources, name)) for name in _COLLECTION_FILES)
        is_computed_by_name = {
            ALL_SETTINGS: source is None or not isinstance(options, dict),
            "locales": _is_open(locales) or default is None or option(astro, "i18n") is not None,
            "redirects": _is_open(redirects),
            "public": settings["public"] is None,
            "slugs": _OWN_LOADER.search(loaders) is not None,
        }
        host = text_option(astro, "site", default="")
        return Site(
            self.name,
            posixpath.join(sources, "content/docs"),
            config,
            settings,
            frozenset(name for name, is_so in is_computed_by_name.items() if is_so),
            suffixes={".md": "starlight", ".markdown": "starlight", ".mdx": "mdx"},
            folders=(posixpath.join(sources, "pages"),),
            url=host.rstrip("/").removesuffix(base.rstrip("/")) + base if host and base else None,
        )

    def is_excluded(self, site: Site, path: str) -> bool:
        if is_astro_page(site, path):
            return route_in_pages(site, path) is None
        return posixpath.basename(path).startswith("_")

    def built_paths(self, site: Site, path: str, front_matter: FrontMatter) -> list[str]:
        if is_astro_page(site, path):
            return [file_of(site, page_slug(site, path, {}))]
        stated = front_matter(path)
        if is_true(stated.get("draft")):
            return []
        return [file_of(site, each) for each in in_each_language(site, page_slug(site, path, stated))]

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        files = copied_files(project, site.settings["public"])
        for path in files_under(project, site.folders[0]):
            route = route_in_pages(site, path)
            if route is not None and not has_parameters(route):
                files[file_of(site, route) if path.endswith(PAGE_SUFFIXES) else route] = path
        # Markdoc isn't read, so only the names of its pages are known.
        for path in files_under(project, site.root):
            if path.endswith(".mdoc"):
                files |= {file_of(site, each): path for each in in_each_language(site, page_slug(site, path, {}))}
        return files

    def sourceless_files(self, project: Project, site: Site) -> Iterable[str]:
        return [file_of(site, url) for url in site.settings["old_urls"] if not has_parameters(url)]

    def fallback_files(self, url: str) -> Iterable[str]:
        return [f"{url.rstrip('/')}.html"]

    def why_served(self, view: SiteView, url: str) -> str | None:
        site, name = view.site, page_name(url)
        if "slugs" in site.dynamic:
            return "a loader of its own names the pages"
        if site.dynamic - {"locales"} or site.settings["format"] not in ("directory", "file"):
            return f"{site.config} is computed"
        if "locales" in site.dynamic and any(map(view.serves, _in_any_language(view, url))):
            return "the site's languages are computed"
        if any(has_parameters(each) and fits_route(each, name) for each in site.settings["old_urls"]):
            return "the site's redirects may cover it"
        for path in files_under(view.project, site.folders[0]):
            route = route_in_pages(site, path)
            if route and has_parameters(route) and fits_route(route, name):
                return f"`{path}` may make this page"
        if "/" in url and url.endswith(".html") and not view.serves(url.partition("/")[0]):
            return "another tool may publish that folder with the site"
        if view.may_supply(posixpath.join(site.settings["public"], url)):
            return f"the build may supply `/{url}`"
        return why_added(view, self.add_ons(view.project, site), url)

    def resolve_link(self, written: SiteLink) -> Answer:
        return links.resolve(written, self._rewriter(written.view))

    def _rewriter(self, view: SiteView) -> str | None:
        return why_any_may(self.add_ons(view.project, view.site), "links")

    def anchors(self, site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
        """Earlier releases of Astro drop a hyphen at the end."""
        ids = super().anchors(site, path, parts)
        return ids | {each.removesuffix("-") for each in ids}

    def navigation(self, view: SiteView) -> Iterable[Entry]:
        options = _starlight_options(javascript_file(view.project, view.site.config))
        if not view.site.is_dynamic("locales"):
            yield from links.entries(view, option(options, "sidebar"))
        for page, link, path in home_page_links(view):
            yield entry_at(link, links.follow(view, page, unquote(path), "", self._rewriter(view)))

    def needed_paths(self, view: SiteView) -> Iterator[NeededPath]:
        options = _starlight_options(javascript_file(view.project, view.site.config))
        stated = [(f"logo.{key}", option(options, "logo", key)) for key in ("src", "light", "dark")]
        stated += [("customCss", each) for each in items(option(options, "customCss"))]
        for setting, path in stated:
            yield from needed_file(view, setting, posixpath.dirname(view.site.config), path)

    def build_scripts(self, project: Project, site: Site) -> dict[str, str]:
        return {site.config: text_of(project, site.config)}

    def add_ons(self, project: Project, site: Site) -> Iterator[AddOn]:
        if ALL_SETTINGS in site.dynamic:
            yield hidden_settings(site.config)
            return
        astro = javascript_file(project, site.config)
        for plugin in enabled(option(astro, "integrations")) + enabled(option(_starlight_options(astro), "plugins")):
            if package_of(plugin) != _PACKAGE:
                yield add_on_of(package_of(plugin), site.config)
        yield from markdown_add_ons(option(astro, "markdown"), site.config)
        if option(astro, "markdown", "processor") is not None:
            yield unknown(f"the Markdown processor in `{site.config}`")
        if option(astro, "adapter") is not None:
            yield AddOn("the site's server", frozenset({"pages"}))


def _starlight_options(astro: Any) -> Any:
    calls = (each for each in enabled(option(astro, "integrations")) if isinstance(each, Call))
    return next((each.options for each in calls if each.function.package == _PACKAGE), COMPUTED)


def _is_given_a_base(project: Project, home: str) -> bool:
    """Whether a command may build the site with `--base`, as GitHub's own workflow for Astro does."""
    recipes = (posixpath.join(home, "package.json"), *files_under(project, ".github/workflows"))
    return any(_BASE_FLAG.search(text) and "astro" in text for text in (text_of(project, path) for path in recipes))


def _folder(home: str, astro: Any, key: str, default: str) -> str | None:
    stated = text_option(astro, key, default=default)
    return None if stated is None else repository_path(home, stated)


def _is_open(members: Any) -> bool:
    """Whether an object of the settings may have keys that aren't known."""
    return is_computed(members) or (isinstance(members, dict) and COMPUTED in members)


def _default_locale(stated: str | None, locales: dict[str, Any]) -> str:
    """A site with one locale has that for its default."""
    if stated == "root" and len(locales) == 1:
        stated = next(iter(locales))
    return str(stated) if stated in locales and isinstance(stated, str) and stated != "root" else ""


def _endings(astro: Any) -> list[str]:
    """What may follow a page's slug in the address at which readers open it."""
    form = text_option(astro, "build", "format", default="directory")
    slash = text_option(astro, "trailingSlash", default="ignore")
    if form == "file":
        return [""]
    return ["/"] if form == "directory" and slash in ("ignore", "always") else ["", "/"]


def _in_any_language(view: SiteView, url: str) -> list[str]:
    """The URL without its first folder, and with each folder of the site in place of that."""
    rest = url.partition("/")[2]
    return [rest, *(f"{each}/{rest}" for each in view.project.listing(view.site.root))]


GENERATOR = Starlight()
