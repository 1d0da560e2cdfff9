"""Mintlify, by the rules of its makers' link checker.

`Site.settings` holds `redirects`, and `pages`, which are those of the navigation.
The reader asks it for `has_callout_elements`.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from types import MappingProxyType
from typing import Any

from truedoc.config.patterns import matches
from truedoc.document.defined import Definitions
from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.evidence.lookup import Found, Lookup, Missing
from truedoc.generators.base.config import located, mappings_in, text_setting
from truedoc.generators.base.effects import AddOn
from truedoc.generators.base.files import as_file, copied_files, files_under, page_name
from truedoc.generators.base.generator import Generator
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.model import Entry, NeededPath, SettingLink
from truedoc.generators.base.slugs import FOOTNOTE_IDS, Slugger
from truedoc.generators.base.view import Answer, SiteView, first_of
from truedoc.generators.mintlify import anchors, unseen_anchors
from truedoc.generators.mintlify.address import published_at
from truedoc.generators.mintlify.api_pages import api_pages, specifications
from truedoc.generators.mintlify.components import is_plain_component
from truedoc.generators.mintlify.config import listed_pages, read_config
from truedoc.generators.mintlify.redirects import forwarded, has_wildcard, redirects_in
from truedoc.queries.project import Project, text_of
from truedoc.syntax.values import Written, mapping, plain, repository_path, written_strings
from truedoc.text.paths import FULL_URL, is_within, relative_to, split_target
from truedoc.text.regex import regex

_SUFFIXES = (".mdx", ".md")
_ALWAYS_IGNORED = (
    *(".git", ".github", ".claude", ".agents", ".idea", ".vscode", ".cursor", ".mintlify", "node_modules"),
    *("README.md", "LICENSE.md", "CHANGELOG.md", "CONTRIBUTING.md"),
)
_SCHEMA = regex(r'"\$schema"\s*:\s*"[^"]*mintlify')
_OWN_SETTING = regex(r'"(?:colors|theme|pages|\$ref)"\s*:')
_WRITTEN_FOR_THE_SITE = regex(r"\A---\s*\n(?:.+\n)*?title:|\]\(/[\w/-]+[)#]")


class Mintlify(Generator):
    name = "mintlify"
    config_names = ("docs.json", "mint.json")
    routing_keys = unseen_anchors.API_KEYS
    made_urls = regex(r"robots\.txt|mcp|skill\.md|\.well-known/.*|_mintlify/.*|(?:.*/)?rss\.xml|login|logout")
    made_anchors = regex(rf"{FOOTNOTE_IDS}|footnote-label|content(?:-area|-container)?|page-title")
    owns_root_links = True
    is_whole_of_its_host = True
    imports_start_at_root = True
    snippet_folders = ("snippets", "_snippets")
    link_attributes = MappingProxyType({"Card": ("href", "img"), "Tile": ("href",), "Tooltip": ("href",)})

    def detect(self, project: Project, path: str) -> Site | None:
        folder, name = posixpath.split(path)
        if name == "mint.json" and _is_settings(project, posixpath.join(folder, "docs.json")):
            return None
        return self.read_site(project, path) if _is_settings(project, path) else None

    def read_site(self, project: Project, config: str) -> Site:
        root = posixpath.dirname(config)
        values, _, is_whole = read_config(project, config)
        pages = sorted({entry.strip("/") for entry in listed_pages(values)})
        redirects = plain((values or {}).get("redirects"))[0]
        canonical = text_setting(mapping(values, "seo", "metatags").get("canonical"))
        ignored = text_of(project, posixpath.join(root, ".mintignore")).splitlines()
        return Site(
            self.name,
            root,
            config,
            {"pages": dict.fromkeys(pages), "redirects": redirects, "has_callout_elements": True},
            dynamic=frozenset() if is_whole else frozenset({ALL_SETTINGS}),
            suffixes={".mdx": "mdx", ".md": "mdx"},
            excluded=(*_ALWAYS_IGNORED, *filter(None, map(str.strip, ignored))),
            url=str(canonical) or published_at(project, {page.removesuffix("/index") for page in pages}),
        )

    def settings_files(self, project: Project, site: Site) -> Iterable[str]:
        references = read_config(project, site.config).references
        return site.config, *filter(None, (repository_path(folder, name) for name, folder in references))

    def renders(self, project: Project, site: Site, path: str) -> bool:
        """Markdown that is unlisted, untitled and has no link from `/` is served too, but meant for GitHub."""
        inner = relative_to(path, site.root)
        if path.endswith(".mdx") or self._is_snippet(inner):
            return True
        if self.is_excluded(site, path):
            return False
        if site.without_suffix(inner) in mapping(site.settings, "pages"):
            return True
        return bool(site.root) and _WRITTEN_FOR_THE_SITE.search(text_of(project, path)) is not None

    def is_excluded(self, site: Site, path: str) -> bool:
        inner = relative_to(path, site.root)
        return self._is_snippet(inner) or matches(site.excluded, inner)

    def _is_snippet(self, inner: str) -> bool:
        return inner.partition("/")[0] in self.snippet_folders and inner.endswith(_SUFFIXES)

    def add_ons(self, project: Project, site: Site) -> Iterator[AddOn]:
        yield from super().add_ons(project, site)
        if any("sourceRef" in holder for holder in mappings_in(read_config(project, site.config).values)):
            yield AddOn(f"another repository that `{site.config}` mounts", frozenset({"pages"}))

    # Routes

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        """Every file is served at its path, a page's source too."""
        files = copied_files(project, site.root)
        files = {url: path for url, path in files.items() if not self.is_excluded(site, path)}
        return files | {as_file(url.removesuffix(".md")): path for url, path in files.items() if url.endswith(".md")}

    def sourceless_files(self, project: Project, site: Site) -> Iterator[str]:
        yield "index.html"  # Without a page of its own, the top leads to the first one.
        yield from map(as_file, api_pages(project, site.config).urls)
        for source, _ in redirects_in(site.settings):
            if not has_wildcard(source):
                yield from (source.strip("/"), as_file(source.rstrip("/")))

    def fallback_files(self, url: str) -> Iterable[str]:
        name = url.rstrip("/").removesuffix(".md")
        return f"{name}.html", f"{name}/index.html"

    def why_served(self, view: SiteView, url: str) -> str | None:
        project, site, url = view.project, view.site, url.strip("/")
        if (target := forwarded(project, site, url)) is not None and _may_exist(view, target):
            return f"a redirect of `{site.config}` covers it"
        if any(is_within(url, folder) for folder in api_pages(project, site.config).open_folders):
            return "a specification that isn't read may give the site this page"
        if any(route.startswith(f"{url}/") and route.endswith(".html") for route in view.routes()):
            return "a folder's address may lead on to its first page"
        return None

    def url_to_suggest(self, route: str, written: str) -> str:
        return page_name(route).removesuffix(".mdx")

    def resolve_link(self, written: SiteLink) -> Answer:
        """A path that starts with neither a dot nor a slash is from the top to the checker, but not to a browser."""
        from_top = written.view.at_url(written.path.lstrip("/"), written.fragment)
        if written.path.startswith("/"):
            return from_top if isinstance(from_top, Found) else first_of(from_top, written.as_url())
        folder = posixpath.dirname(relative_to(written.host, written.view.site.root))
        url = posixpath.normpath(posixpath.join("/", folder, written.path)).lstrip("/")
        from_page = written.view.at_url(url, written.fragment)
        return from_page if written.path.startswith(".") else first_of(from_page, from_top)

    # Anchors

    def anchors(self, site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
        return anchors.heading_ids(parts) | anchors.component_ids(parts)

    def slugger(self, site: Site) -> Slugger:
        return anchors.slug

    def is_plain_component(self, project: Project, site: Site, path: str, name: str) -> bool:
        return is_plain_component(project, site, path, name)

    def why_anchor_possible(self, view: SiteView, path: str, fragment: str) -> str | None:
        if self.is_excluded(view.site, path):
            return "the id may be on whichever page shows this file"
        return unseen_anchors.why_possible(view, path, fragment)

    # Settings

    def navigation(self, view: SiteView) -> Iterator[Entry]:
        values = read_config(view.project, view.site.config).values
        for entry in listed_pages(values):
            if not FULL_URL.match(entry):
                yield Entry(located(entry), _find_page(view, entry))

    def setting_links(self, view: SiteView) -> Iterator[SettingLink]:
        """The links of the navigation, and where redirects lead."""
        values = read_config(view.project, view.site.config).values
        links = [holder.get("href") for holder in mappings_in(mapping(values).get("navigation"))]
        for link in (*links, *(destination for _, destination in redirects_in(values))):
            if (
                isinstance(link, Written)
                and link.startswith("/")
                and not FULL_URL.match(link)
                and not has_wildcard(link)
            ):
                yield SettingLink(located(link), view.at_url(split_target(link)[0].lstrip("/")))

    def needed_paths(self, view: SiteView) -> Iterator[NeededPath]:
        values, references, _ = read_config(view.project, view.site.config)
        for reference, folder in dict.fromkeys(references):
            yield NeededPath("$ref", located(reference), view.find_stated([folder], reference, before_build=True))
        stated: list[tuple[str, Any]] = [(each.kind, each.source) for each in specifications(values)]
        for setting in ("logo", "favicon"):
            images = {key: value for key, value in mapping(values, setting).items() if key != "href"}
            stated += [(setting, image) for image in written_strings(images or mapping(values).get(setting))]
        for setting, path in stated:
            if isinstance(path, Written) and not FULL_URL.match(path) and posixpath.splitext(path)[1]:
                yield NeededPath(setting, located(path), view.find_stated([view.site.root], path.lstrip("/")))


def _is_settings(project: Project, path: str) -> bool:
    """Whether a file is Mintlify's, and not the output of TypeDoc or the like. It need not be valid JSON."""
    text = text_of(project, path)
    if not _SCHEMA.search(text):
        values = read_config(project, path).values if _OWN_SETTING.search(text) else {}
        if values is not None and "navigation" not in values:
            return False
    return any(each.endswith(_SUFFIXES) for each in files_under(project, posixpath.dirname(path)))


def _may_exist(view: SiteView, target: str) -> bool:
    """Whether a redirect's destination is a page, or may lead to one."""
    url = split_target(target)[0].strip("/")
    if FULL_URL.match(target) or has_wildcard(url) or view.serves(url):
        return True
    is_a_folder = view.project.kind(posixpath.join(view.site.root, url)) == "folder"
    is_written = any(is_within(url, folder) for folder in api_pages(view.project, view.site.config).open_folders)
    return is_a_folder or is_written or forwarded(view.project, view.site, url) is not None


def _find_page(view: SiteView, entry: str) -> Lookup[str]:
    name = entry.strip("/")
    source = view.find_entry(name, (*_SUFFIXES, "/index.mdx", "/index.md"))
    if not isinstance(source, Missing):
        return source
    served = view.at_url(name)
    is_folder = view.project.kind(posixpath.join(view.site.root, name)) == "folder"
    if isinstance(served, Missing) or is_folder:
        return source
    return Found(served.value.path) if isinstance(served, Found) else served


GENERATOR = Mintlify()
