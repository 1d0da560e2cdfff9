"""Where a path leads in the repository, or on a built site."""

from __future__ import annotations

import posixpath
import re
from typing import NamedTuple

from truedoc.discovery.sites import all_sites
from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.queries.project import Project, query
from truedoc.sites.labels import is_summary_stub
from truedoc.sites.nearby import absent_file, if_akin
from truedoc.sites.routes import find_route, site_routes
from truedoc.sites.tooling import why_absent
from truedoc.syntax.values import mapping
from truedoc.text.regex import regex
from truedoc.text.suggest import nearest

_COMMON_OUTPUT = r"sitemap\.xml.*|objects\.inv|llms[\w-]*\.txt|feed.*\.xml|404(?:\.html|/|/index\.html)|.*\.(?:css|js)"
_MADE_BY_BUILD = {
    "sphinx": regex(rf"{_COMMON_OUTPUT}|_(?:images|modules|downloads|sources)/.*|_/.*|.*\.(?:pdf|epub|zip)"),
    "mkdocs": regex(rf"{_COMMON_OUTPUT}|search(?:/.*|\.html)|assets/(?:images/(?:social|favicon)|external).*"),
    "jekyll": regex(rf"{_COMMON_OUTPUT}|(?:.*/)?(?:page/?\d+|tags?|categor(?:y|ies))(?:/.*)?"),
    "docusaurus": regex(rf"{_COMMON_OUTPUT}|(?:.*/)?(?:category|tags|blog|search|next|api|v?\d[\d.x]*)(?:/.*)?"),
    "quarto": regex(rf"{_COMMON_OUTPUT}|.*_files/.*|site_libs/.*|.*\.(?:pdf|epub|docx|xml)"),
    "doc-builder": regex(_COMMON_OUTPUT),
}
_REDIRECT_LIST = regex(r"redirects|netlify\.toml|vercel\.json|\.htaccess")
_LANGUAGE_FOLDER = regex(r"(?<![^/])[a-z]{2}(?:[-_][a-zA-Z]{2,4})?(?![^/])")
_ROUTE_ENDING = regex(r"(?:/index)?\.html$|\.md$|/$")


class Destination(NamedTuple):
    path: str
    """The file or folder of the repository. Empty for its root, or where a redirect or the generator supplies it."""
    on_github: bool
    """The reader sees it in the repository, not on its site."""
    fragment: str = ""
    """Percent-decoded. Empty where there is none, or none to check."""
    is_published: bool = False
    """A full URL leads to it, so a server may know redirects that the repository doesn't."""


def in_repository(project: Project, site: Site | None, path: str | None, fragment: str) -> Lookup[Destination]:
    """A file by its path, as the site's generator reads it or, with no site, as GitHub shows it."""
    if path is None:
        return Unknown("it leads out of the repository")
    if not path or project.kind(path):
        return Found(Destination(path, site is None, fragment))
    return absent_file(project, site, path)


def on_site(project: Project, site: Site, url: str, fragment: str) -> Lookup[Destination]:
    """A path from the top of the built site. In `Missing`, the name and the candidate are such paths too."""
    source = find_route(project, site, url)
    if source is not None:
        return Found(Destination(source, False, fragment if source else ""))
    if reason := _why_served(project, site, url):
        return Unknown(reason)
    meant = _likely_url(project, site, url)
    return Missing(f"the site has nothing at `/{url}`", url, (meant,) if meant else ())


def _why_served(project: Project, site: Site, url: str) -> str | None:
    if _MADE_BY_BUILD[site.generator].fullmatch(url):
        return f"the build may make `/{url}`"
    if ALL_SETTINGS in site.dynamic or {"use_directory_urls", "html_file_suffix"} & site.dynamic:
        return f"{site.config} is computed"
    if url.startswith("_static/") and site.is_dynamic("html_static_path"):
        return "`html_static_path` is computed"
    if any("i18n" in name or "polyglot" in name for name in site.extensions):
        return "the site has translations"
    if site.generator == "jekyll" and project.listing(posixpath.join(site.root, "_plugins")):
        return "the site has plugins of its own"
    if site.generator == "docusaurus" and None in site.settings["docs"].values():
        return f"{site.config} is computed"
    if site.generator == "docusaurus" and _is_in_a_release(project, site, url):
        return "the site may serve a released version at this address"
    if (original := _original_of(project, site)) and find_route(project, original, url) is not None:
        return "the page awaits its translation"
    stem = posixpath.join(site.root, re.sub(r"(?:/index)?\.html$|/$", "", url))
    if site.generator == "sphinx" and is_summary_stub(project, site, stem):
        return "autosummary may write it"
    if _is_redirected_out_of_sight(project, site, url):
        return "the site's redirects may cover it"
    is_page = url.endswith(("/", ".html")) or "." not in posixpath.basename(url)
    sources = [stem, *(stem + suffix for suffix in site.suffixes if is_page)]
    if any(project.kind(path) and project.real_path(path) != path for path in sources):
        return "it lies behind a symbolic link"
    return next(filter(None, (why_absent(project, site, path) for path in sources if not project.kind(path))), None)


def _is_in_a_release(project: Project, site: Site, url: str) -> bool:
    """Unless told otherwise, Docusaurus serves the last release without its number."""
    routes = () if site.settings.get("serves_current") else mapping(site.settings, "versions").values()
    for route in (each.strip("/") for each in routes):
        inner = url.removeprefix(posixpath.dirname(route)).lstrip("/")
        if find_route(project, site, f"{route}/{inner}") is not None:
            return True
    return False


def _original_of(project: Project, site: Site) -> Site | None:
    """The English site, if this one lies beside it in the folder of another language."""
    root = _LANGUAGE_FOLDER.sub("en", site.root, 1)
    return next((each for each in all_sites(project) if each.root == root != site.root), None)


def _is_redirected_out_of_sight(project: Project, site: Site, url: str) -> bool:
    """Whether a list of redirects that only the build or the host reads names the page."""
    name = re.sub(r"(?:/index)?\.html$|/$", "", url)
    if any(re.search(r"[*?]", key) for key in mapping(site.settings, "redirects")):
        return True
    pattern = rf"(?<![\w./-])(?:/en/latest)?/?{re.escape(name)}(?![\w-])"
    # A list may be long, and the pattern has no literal start by which to skip through it.
    lines = (line for text in _redirect_lists(project, site.root, site.config) for line in _lines_with(name, text))
    return any(re.search(pattern, line) for line in lines)


def _lines_with(word: str, text: str) -> list[str]:
    return [line for line in text.split("\n") if word in line] if word in text else []


@query
def _redirect_lists(project: Project, root: str, config: str) -> tuple[str, ...]:
    folders = {root, posixpath.dirname(config), ""}
    folders |= {posixpath.join(root, each) for each in project.listing(root) if "redirect" in each}
    paths = [
        posixpath.join(folder, each)
        for folder in sorted(folders)
        for each in project.listing(folder)
        if _REDIRECT_LIST.search(each)
    ]
    return tuple(source.text for source in map(project.source, paths) if source)


def _bare(route: str) -> str:
    return _ROUTE_ENDING.sub("", route)


@query
def _routes_by_bare_name(project: Project, site: Site) -> dict[str, str]:
    routes = reversed(site_routes(project, site).items())
    return {_bare(route): route for route, source in routes if source and not route.endswith(".md")}


def _likely_url(project: Project, site: Site, url: str) -> str | None:
    routes = _routes_by_bare_name(project, site)
    name = posixpath.basename(_bare(url))
    namesakes = [each for each in routes if each.rpartition("/")[2] == name]
    meant = (
        _bare(url)
        if _bare(url) in routes
        else namesakes[0]
        if len(namesakes) == 1
        else if_akin(_bare(url), nearest(_bare(url), routes, cutoff=85))
    )
    if meant is None:
        return None
    route = routes[meant]
    if site.generator == "sphinx" and route.endswith(".html"):
        return f"{meant}/" if url.endswith("/") else route
    return (
        meant
        if site.generator in {"doc-builder", "docusaurus"} and route.endswith(".html")
        else route.removesuffix("index.html")
    )
