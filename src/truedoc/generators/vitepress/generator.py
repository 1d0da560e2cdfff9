"""VitePress.

`Site.settings` holds what is worked out from `.vitepress/config.js`: `base` (None where computed), `cleanUrls`,
`rewrites`, the `public` folder, and the names of the `containers` that Markdown may use.
"""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from truedoc.document.defined import Definitions
from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.generators.base import slugs
from truedoc.generators.base.effects import AddOn, hidden_settings
from truedoc.generators.base.files import copied_files, files_under, page_name
from truedoc.generators.base.globs import are_plain_globs, matches_globs
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.model import Entry, FrontMatter, Strictness
from truedoc.generators.base.node import (
    ADDS_PAGES,
    add_on_of,
    as_base,
    enabled,
    fits_route,
    has_parameters,
    package_of,
    why_added,
)
from truedoc.generators.base.node_generator import NodeGenerator
from truedoc.generators.base.view import Answer, SiteView
from truedoc.generators.vitepress import links, rewrites
from truedoc.generators.vitepress.settings import FOLDER, home_of, read_settings
from truedoc.queries.project import Project, query, text_of
from truedoc.syntax.javascript.model import option, text_option, texts
from truedoc.syntax.settings_files import json_file
from truedoc.syntax.values import mapping, repository_path
from truedoc.text.paths import relative_to
from truedoc.text.regex import regex

_SUFFIXES = ("js", "ts", "mjs", "mts")
_NEVER_BUILT = ("**/node_modules", "**/dist", "**/.*")
_CONTAINERS = ["tip", "info", "warning", "danger", "details", "code-group", "raw", "v-pre"]
_SEPARATORS = regex(r"""[\s~`!@#$%^&*()\-_+=\[\]{}|\\;:"'“”‘’<>,.?/]+""")
_DROPPED = regex("[\u0300-\u036f\0-\x1f]")
_COMPONENT = regex(r"(?m)^[ \t]*+<(?!Badge\b)([A-Z]\w*[a-z]\w*|[a-z]+-[a-z-]+)[\s/>]")
_HOOKS = ("buildEnd", "transformHtml", "postRender")


class VitePress(NodeGenerator):
    name = "vitepress"
    config_names = tuple(f"{FOLDER}/config.{suffix}" for suffix in _SUFFIXES)
    made_urls = regex(r"hashmap\.json|assets/.*\.woff2?")
    made_anchors = regex(r"app|VP\w+|fn(?:ref)?\d.*")
    build_marks = ("hashmap.json",)

    @property
    def detected_by(self) -> tuple[str, ...]:
        return tuple(f"{name}.{suffix}" for name in ("config", "index") for suffix in _SUFFIXES)

    def detect(self, project: Project, path: str) -> Site | None:
        """A site needs no settings, so its theme is a sign too."""
        name = posixpath.splitext(f"/{path}")[0]
        if name.endswith((f"/{FOLDER}/config", f"/{FOLDER}/config/index")):
            return self.read_site(project, path)
        folder = posixpath.dirname(posixpath.dirname(path))
        if name.endswith(f"/{FOLDER}/theme/index") and not any("config" in each for each in project.listing(folder)):
            return self.read_site(project, f"{folder}/config.js")
        return None

    def read_site(self, project: Project, config: str) -> Site:
        home, stated = home_of(config), read_settings(project, config)
        source_folder = text_option(stated, "srcDir", default=".")
        root = None if source_folder is None else repository_path(home, source_folder)
        public = text_option(stated, "vite", "publicDir", default="public")
        excluded = texts(option(stated, "srcExclude", default=[]))
        excluded = excluded if excluded is not None and are_plain_globs(excluded) else None
        rules = _rewrite_rules(option(stated, "rewrites", default={}))
        is_computed_by_name = {
            ALL_SETTINGS: root is None or not isinstance(stated, dict),
            "rewrites": rules is None,
            "public": public is None,
        }
        root = home if root is None else root
        base = as_base(text_option(stated, "base", default="/"))
        settings = {
            "base": base,
            "cleanUrls": option(stated, "cleanUrls", default=False) is not False,
            "rewrites": rules or {},
            "public": repository_path(root, public or "public"),
            "containers": _CONTAINERS if _is_first_release(project, home) else None,
            "is_strict": option(stated, "ignoreDeadLinks") is not True,
            "has_own_slugs": any(option(stated, "markdown", "anchor", key) for key in ("slugify", "getTokensText")),
        }
        return Site(
            self.name,
            root,
            config,
            settings,
            frozenset(name for name, is_so in is_computed_by_name.items() if is_so),
            suffixes={".md": "vitepress"},
            excluded=(*_NEVER_BUILT, *(excluded or ())),
            url=_address(stated, base),
        )

    def renders(self, project: Project, site: Site, path: str) -> bool:
        return not matches_globs(_NEVER_BUILT, relative_to(path, site.root))

    def is_excluded(self, site: Site, path: str) -> bool:
        return matches_globs(site.excluded, relative_to(path, site.root))

    def built_paths(self, site: Site, path: str, front_matter: FrontMatter) -> list[str]:
        return [] if has_parameters(relative_to(path, site.root)) else [links.built_file(site, path)]

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        return copied_files(project, site.settings["public"])

    def why_served(self, view: SiteView, url: str) -> str | None:
        site = view.site
        if site.dynamic:
            return f"{site.config} is computed"
        for path in _route_templates(view.project, site):
            if fits_route(page_name(links.built_file(site, path)), page_name(url)):
                return f"`{path}` may make this page"
        if site.settings["public"] and view.may_supply(posixpath.join(site.settings["public"], url)):
            return f"the build may supply `/{url}`"
        return why_added(view, self.add_ons(view.project, site), url)

    def url_to_suggest(self, route: str, written: str) -> str:
        name = route.removesuffix("index.html")
        return name if written.endswith(".html") else name.removesuffix(".html")

    def resolve_link(self, written: SiteLink) -> Answer:
        return links.resolve(written)

    def slugger(self, site: Site) -> slugs.Slugger:
        return _slug

    def anchors(self, site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
        titles = slugs.titles_in(parts)
        without_emoji = slugs.heading_ids(titles, lambda text: _slug(slugs.EMOJI_CODE.sub("", text)))
        return slugs.heading_ids(titles, _slug) | without_emoji

    def why_anchor_possible(self, view: SiteView, path: str, fragment: str) -> str | None:
        component = _COMPONENT.search(text_of(view.project, path))
        return f"the component `{component[1]}` may add anchors" if component else None

    def has_unknown_slugs(self, site: Site) -> bool:
        return bool(site.settings["has_own_slugs"])

    def navigation(self, view: SiteView) -> Iterable[Entry]:
        return links.entries(view)

    def add_ons(self, project: Project, site: Site) -> Iterator[AddOn]:
        if ALL_SETTINGS in site.dynamic:
            yield hidden_settings(site.config)
            return
        stated = read_settings(project, site.config)
        if any(option(stated, "markdown", key) is not None for key in ("config", "preConfig")):
            yield AddOn(f"a Markdown plugin in `{site.config}`", frozenset({"anchors", "labels", "markup", "links"}))
        for plugin in enabled(option(stated, "vite", "plugins")):
            yield add_on_of(package_of(plugin), site.config, ADDS_PAGES)
        if any(option(stated, key) is not None for key in _HOOKS):
            yield AddOn(f"a hook in `{site.config}`", ADDS_PAGES)

    def build_scripts(self, project: Project, site: Site) -> dict[str, str]:
        folder = posixpath.join(home_of(site.config), FOLDER)
        paths = (path for path in files_under(project, folder) if path.endswith(_SUFFIXES))
        return {
            path: text_of(project, path)
            for path in paths
            if not path.startswith((f"{folder}/dist/", f"{folder}/cache/"))
        }

    def strictness(self, site: Site, recipes: Mapping[str, str]) -> Strictness | None:
        return Strictness(site.config, frozenset({"file"})) if site.settings["is_strict"] else None


def _rewrite_rules(stated: Any) -> dict[str, str] | None:
    """None where they are a function, or have a syntax that isn't modelled."""
    if not isinstance(stated, dict):
        return None
    if all(isinstance(each, str) and rewrites.is_plain(each) for rule in stated.items() for each in rule):
        return {str(pattern): str(replacement) for pattern, replacement in stated.items()}
    return None


def _is_first_release(project: Project, home: str) -> bool:
    """Whether nothing asks for VitePress 2, whose containers aren't settled."""
    for folder in dict.fromkeys([home, posixpath.dirname(home), ""]):
        package = json_file(project, posixpath.join(folder, "package.json"))
        if version := (mapping(package, "dependencies") | mapping(package, "devDependencies")).get("vitepress"):
            return re.match(r"[\^~=v]*[01]\b", str(version)) is not None
    return True


def _address(stated: Any, base: str | None) -> str | None:
    """Where the site is published. The sitemap's host may or may not have the base after it."""
    host = re.match(r"https?://[^/]+", text_option(stated, "sitemap", "hostname", default="") or "")
    return host[0] + base if host and base else None


@query
def _route_templates(project: Project, site: Site) -> tuple[str, ...]:
    """The pages such as `goods/[id].md`, from each of which a script makes many."""
    pages = (path for path in files_under(project, site.root) if path.endswith(".md") and "[" in path)
    return tuple(path for path in pages if has_parameters(relative_to(path, site.root)))


def _slug(title: str) -> str:
    """`2. Pay & go` is `_2-pay-go`."""
    words = _SEPARATORS.sub("-", _DROPPED.sub("", unicodedata.normalize("NFKD", title))).strip("-")
    return re.sub(r"^(?=[0-9])", "_", words).lower()


GENERATOR = VitePress()
