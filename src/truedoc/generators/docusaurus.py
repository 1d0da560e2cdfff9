"""Docusaurus.

Its settings are JavaScript, so only plain string options are read. `Site.settings` holds `docs` and `versions`, which
map each folder of pages to its route (None where that is computed), `serves_current` and `baseUrl`.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping

from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Unknown
from truedoc.generators.base.effects import AddOn, unknown
from truedoc.generators.base.files import as_file, copied_files, page_name, text_of
from truedoc.generators.base.generator import COMMON_REDIRECT_KEYS, Fault, FrontMatter, Generator, Strictness
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.view import Answer, Destination, SiteView, first_of
from truedoc.queries.project import Project
from truedoc.syntax.values import mapping, repository_path
from truedoc.text.paths import is_within, relative_to
from truedoc.text.regex import regex

_JS_COMMENT = regex(r"(?m)^[ \t]*(?://|/?\*).*")
_JS_STRING_OPTION = regex(r"""\b(url|baseUrl|path|routeBasePath)["']?\s*:\s*(?:["'`]([^"'`$\n]*)["'`]\s*[,}\n])?""")
_SERVES_CURRENT = regex(r"""\blastVersion["']?\s*:\s*["'`]current""")
_DOCS_OPTIONS = regex(r"""\bdocs["']?\s*:\s*(?:/\*.{0,200}?\*/\s*)?\(?\{|content-docs["'],[^{\]]{0,200}\{""")
_REDIRECTED_FROM = regex(r"""\bfrom:\s*(\[[^\]]*\]|["'][^"']*["'])""")
_ON_BROKEN = regex(r"""\b(onBroken(?:Links|Anchors))["']?\s*:\s*["'`]?(\w+)""")
_PAGE_PLUGINS = regex(r"(?:[rR]emark|[rR]ehype|recma)Plugins|preprocessor")
_SITE_PLUGINS = regex(r"""\bplugins["']?\s*:\s*(?!\s|\[\s*\])""")
_NUMBER_PREFIX = regex(r"(?<![^/])\d+[-_. ]+(?=[^\d/])")
_LONGEST_OBJECT = 20_000


class Docusaurus(Generator):
    name = "docusaurus"
    config_names = tuple(f"docusaurus.config.{suffix}" for suffix in ("js", "ts", "mjs", "cjs", "mts"))
    routing_keys = ("slug", "id")
    redirect_keys = COMMON_REDIRECT_KEYS
    made_urls = regex(r"(?:.*/)?(?:category|tags|blog|search|next|api|v?\d[\d.x]*)(?:/.*)?")
    made_anchors = regex(r"__.*|(?:user-content-)?fn(?:ref)?-.*")
    owns_root_links = True

    def read_site(self, project: Project, config: str) -> Site:
        folder = posixpath.dirname(config)
        text = _JS_COMMENT.sub("", text_of(project, config))
        top = _string_options(text)
        routes = _docs_routes(folder, text)
        root, *more = routes or [posixpath.join(folder, "docs")]
        more += [posixpath.join(folder, name) for name in ("blog", "src/pages", "versioned_docs", "i18n")]
        base = top.get("baseUrl", "/")
        settings = {
            "docs": routes,
            "versions": _version_routes(project, folder, routes.get(root)),
            "serves_current": bool(_SERVES_CURRENT.search(text)),
            "baseUrl": base,
            **dict(_ON_BROKEN.findall(text)),
        }
        return Site(
            self.name,
            root,
            config,
            settings,
            suffixes={".md": "mdx", ".mdx": "mdx"},
            folders=tuple(more),
            url=host.rstrip("/") + base if (host := top.get("url")) and base else None,
        )

    def add_ons(self, project: Project, site: Site) -> Iterator[AddOn]:
        text = _JS_COMMENT.sub("", text_of(project, site.config))
        if _PAGE_PLUGINS.search(text):
            yield unknown(f"a Markdown plugin in `{site.config}`")
        if _SITE_PLUGINS.search(text):
            yield AddOn(f"a plugin in `{site.config}`", frozenset({"pages"}))

    def strictness(self, site: Site, recipes: Mapping[str, str]) -> Strictness | None:
        """By default, a broken link fails the build and a broken anchor doesn't."""
        levels: dict[Fault, object] = {
            "file": site.settings.get("onBrokenLinks", "throw"),
            "anchor": site.settings.get("onBrokenAnchors"),
        }
        return Strictness(site.config, frozenset(fault for fault, level in levels.items() if level == "throw"))

    def built_paths(self, site: Site, path: str, front_matter: FrontMatter) -> list[str]:
        routes = mapping(site.settings, "docs") | mapping(site.settings, "versions")
        routes |= {posixpath.join(posixpath.dirname(site.config), "src/pages"): ""}
        folder = next((folder for folder in routes if is_within(path, folder)), None)
        if folder is None or routes[folder] is None:
            return []
        stated = front_matter(path)
        above, name = posixpath.split(_NUMBER_PREFIX.sub("", posixpath.splitext(relative_to(path, folder))[0]))
        is_index = name.lower() in {"index", "readme", posixpath.basename(above).lower()}
        slug = stated.get("slug") or ("" if is_index else stated.get("id") or name)
        url = posixpath.normpath(f"/{routes[folder].strip('/')}/{posixpath.join(above, str(slug))}").lstrip("/")
        # A link from it is relative to its folder if it is an index, and else depends on the `trailingSlash` setting.
        return [as_file(f"{url}/"), *([as_file(url)] if url else [])]

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        home = posixpath.dirname(site.config)
        files = copied_files(project, posixpath.join(home, "static"))
        for name, path in copied_files(project, posixpath.join(home, "src/pages")).items():
            files[re.sub(r"\.[jt]sx?$", ".html", name)] = path
        return files

    def sourceless_files(self, project: Project, site: Site) -> Iterator[str]:
        for listed in _REDIRECTED_FROM.findall(text_of(project, site.config)):
            yield from (as_file(f"{url}/") for url in re.findall(r"""["'](/[^"']*)""", listed))

    def why_served(self, view: SiteView, url: str) -> str | None:
        if None in view.site.settings["docs"].values():
            return f"{view.site.config} is computed"
        return "the site may serve a released version at this address" if _is_in_a_release(view, url) else None

    def url_to_suggest(self, route: str, written: str) -> str:
        return page_name(route)

    def base_path(self, site: Site) -> str | None:
        return site.settings.get("baseUrl")

    def resolve_link(self, written: SiteLink) -> Answer:
        view, path = written.view, written.path
        if path.startswith("@site/"):
            home = posixpath.dirname(view.site.config)
            return view.at_path(repository_path(home, path.removeprefix("@site/")), written.fragment)
        if written.link.form == "html":
            return written.as_url()
        return _to_page(written) if path.endswith((".md", ".mdx")) else written.as_source_or_url()


def _docs_routes(folder: str, text: str) -> dict[str, str | None]:
    """The folder of each instance of the docs plugin, with its route."""
    instances = [_string_options(_own_level(text, match.end())) for match in _DOCS_OPTIONS.finditer(text)]
    routes: dict[str, str | None] = {}
    for options in instances or [{}]:
        path = repository_path(folder, options.get("path") or "docs")
        if path is not None:
            routes.setdefault(path, options.get("routeBasePath", "docs"))
    return routes


def _version_routes(project: Project, folder: str, route: str | None) -> dict[str, str]:
    """The folder of each earlier version, with its route."""
    home = posixpath.join(folder, "versioned_docs")
    names = project.listing(home) if route is not None else ()
    return {f"{home}/{name}": f"{route}/{name.removeprefix('version-')}" for name in names}


def _string_options(text: str) -> dict[str, str | None]:
    """The first value of each option; None where it is no plain string."""
    options: dict[str, str | None] = {}
    for match in _JS_STRING_OPTION.finditer(text):
        options.setdefault(match[1], match[2])
    return options


def _own_level(text: str, start: int) -> str:
    """The rest of the JavaScript object that is open at `start`, without the objects nested in it."""
    depth, kept = 0, []
    for part in re.split(r"([{}])", text[start : start + _LONGEST_OBJECT]):
        depth += {"{": 1, "}": -1}.get(part, 0)
        if depth < 0:
            break
        if depth == 0:
            kept.append(part)
    return "".join(kept) + "}"


def _is_in_a_release(view: SiteView, url: str) -> bool:
    """Whether an earlier version has the page. By default, Docusaurus serves the last release without its number."""
    if view.site.settings.get("serves_current"):
        return False
    for route in (each.strip("/") for each in mapping(view.site.settings, "versions").values()):
        inner = url.removeprefix(posixpath.dirname(route)).lstrip("/")
        if view.serves(f"{route}/{inner}"):
            return True
    return False


def _to_page(written: SiteLink) -> Answer:
    """Where a link to a page's source leads. Without a leading dot, it may be from the top of its version or site."""
    site, host, path = written.view.site, written.host, written.path
    tops = [folder for folder in (site.root, *site.folders) if is_within(host, folder)]
    tops += re.findall(r"^.*?versioned_docs/[^/]+|^.*?/current(?=/)", host)
    tops.append(posixpath.dirname(site.config))
    others = (repository_path(folder, path.lstrip("/")) for folder in tops)
    found = None if path.startswith(".") else next(filter(written.view.project.kind, filter(None, others)), None)
    if found:
        from_top = Found(Destination(found, False, written.fragment))
        return from_top if path.startswith("/") else first_of(written.as_source(), from_top)
    return Unknown("a translation falls back on the original") if "i18n/" in host else written.as_source()


GENERATOR = Docusaurus()
