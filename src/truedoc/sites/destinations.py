"""Where a path leads in the repository, or on a built site."""

from __future__ import annotations

import posixpath
from collections.abc import Collection, Mapping

from truedoc.discovery.sites import all_sites
from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.evidence.lookup import Found, Missing, Namespace, Unknown
from truedoc.generators.base.files import in_english, page_name
from truedoc.generators.base.model import Versioning
from truedoc.generators.base.view import Answer, Destination, SiteView, first_of
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, query
from truedoc.sites.absent import absent_file
from truedoc.sites.host_redirects import is_redirected_out_of_sight
from truedoc.sites.openness import why_open
from truedoc.sites.own_urls import may_start_with_base
from truedoc.sites.routes import built_paths, find_route, served_from, site_routes
from truedoc.sites.tooling import why_absent
from truedoc.text.paths import bare_address, is_within, relative_to
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo
from truedoc.text.suggest import Likeness, if_akin, nearest

_MADE_BY_ANY_BUILD = regex(
    r"sitemap\.xml.*|objects\.inv|llms[\w-]*\.txt|feed.*\.xml|404(?:\.html|/|/index\.html)?|.*\.(?:css|js)"
)
_ROUTE_ENDING = regex(r"(?:/index)?\.html$|\.md$|/$")


def in_repository(project: Project, site: Site | None, path: str | None, fragment: str) -> Answer:
    """Where a link to a file leads, as the site's generator reads it or, with no site, as GitHub shows it."""
    if path is None:
        return Unknown("it leads out of the repository")
    if not path or project.kind(path):
        return Found(Destination(path, site is None, fragment))
    return absent_file(project, site, path)


def on_site(view: SiteView, url: str, fragment: str) -> Answer:
    """What the built site has at a path from its top. In `Missing`, the name and the candidate are such paths too."""
    project, site = view.project, view.site
    source = find_route(project, site, url)
    if source is not None:
        return Found(Destination(source, False, fragment if source else ""))
    if reason := _why_served(view, url):
        return Unknown(reason)
    if cause := _why_withheld(view, url):
        pages = Namespace(open_to=why_open(project, site, "pages"), is_site=True)
        return pages.lacks(url, f"the site has nothing at `/{url}`, because {cause}", site_path=f"/{url}")
    meant = _likely_url(project, site, url)
    urls = Namespace(
        open_to=why_open(project, site, "pages") or _why_published_beside(project, site, url), is_site=True
    )
    return urls.lacks(url, f"the site has nothing at `/{url}`", (meant,) if meant else (), site_path=f"/{url}")


def _why_withheld(view: SiteView, url: str) -> str | None:
    """The setting or front matter that keeps a page of the repository from being served at a URL."""
    return served_from(view.site, _withheld_files(view.project, view), url)


@query
def _withheld_files(project: Project, view: SiteView) -> Mapping[str, str]:
    return generator_of(view.site).withheld_files(view)


def _why_published_beside(project: Project, site: Site, url: str) -> str | None:
    """Why a whole folder that the site lacks may be there, as a coverage report or Doxygen's pages may."""
    if generator_of(site).is_whole_of_its_host:
        return None
    top, slash, _ = url.partition("/")
    if not slash or site.has_page_suffix(url) or top in _top_folders(project, site):
        return None
    return f"another tool may publish `/{top}/` with the site"


def is_in_a_folder_of_site(project: Project, site: Site, url: str) -> bool:
    """Whether the site has the first of the URL's folders, so that the URL is hardly another part of the host."""
    top, slash, _ = url.strip("/").partition("/")
    return bool(slash) and top in _top_folders(project, site)


@query
def _top_folders(project: Project, site: Site) -> frozenset[str]:
    return frozenset(route.partition("/")[0] for route in site_routes(project, site))


def follow(view: SiteView, host: str, href: str, fragment: str) -> Answer:
    """Where a browser ends up with an `href` on the page that is built from `host`."""
    if href.startswith("/"):
        return _from_host_root(view, href.lstrip("/"), fragment)
    answers = [_from_built(view, built, href, fragment) for built in built_paths(view.project, view.site, host)]
    return first_of(*answers) if answers else Unknown("this page's URL isn't known")


def _from_built(view: SiteView, built: str, href: str, fragment: str) -> Answer:
    """Where a relative `href` leads from one file of the built site."""
    url = posixpath.normpath(posixpath.join(posixpath.dirname(built), href))
    if f"{url}/".startswith("../"):
        # The host may serve more than the site, but hardly a page's source.
        reason = "it leads out of the site"
        return Namespace(open_to=None).lacks("", reason) if url.endswith((".md", ".rst")) else Unknown(reason)
    if url == ".":
        return on_site(view, "", fragment)
    return on_site(view, f"{url}/" if href.endswith("/") else url, fragment)


def _from_host_root(view: SiteView, url: str, fragment: str) -> Answer:
    """Where a link that starts with `/` leads. The site may be only a part of what its host serves."""
    site, generator = view.site, generator_of(view.site)
    base = (generator.base_path(site) or bare_address(site.url or "").partition("/")[2]).strip("/")
    if base and is_within(url.rstrip("/"), base):
        return on_site(view, relative_to(url, base), fragment)
    answer = on_site(view, url, fragment)
    if not isinstance(answer, Missing) or generator.owns_root_links or _why_withheld(view, url):
        return answer
    is_versioned = generator.versioning(site) in {Versioning.USUAL, Versioning.BY_RELEASE}
    if (base or is_versioned) and not url.endswith(".md"):
        return Unknown("it leads to another part of the host")
    if may_start_with_base(view.project, site, url):
        return Unknown("the site's base URL isn't known")
    if site.has_page_suffix(url) or url.partition("/")[0] in _top_folders(view.project, site):
        return answer
    # A folder may be another project's. Where the site is the whole of a website, a file beside its pages is none.
    if generator.versioning(site) is Versioning.NEVER and url.endswith(".html") and "/" not in url:
        return answer
    return answer.opened_to("the host may serve more than the site")


def _why_served(view: SiteView, url: str) -> str | None:
    """Why a site may serve a URL that is not among its routes."""
    project, site, generator = view.project, view.site, generator_of(view.site)
    if _MADE_BY_ANY_BUILD.fullmatch(url) or (generator.made_urls and generator.made_urls.fullmatch(url)):
        return f"the build may make `/{url}`"
    if ALL_SETTINGS in site.dynamic:
        return f"{site.config} is computed"
    if any("i18n" in name or "polyglot" in name for name in site.extensions):
        return "the site has translations"
    if reason := generator.why_served(view, url):
        return reason
    if (original := _original_of(project, site)) and find_route(project, original, url) is not None:
        return "the page awaits its translation"
    if is_redirected_out_of_sight(project, site, url):
        return "the site's redirects may cover it"
    return _why_source_unseen(project, site, url) if generator.has_urls_from_root else None


def _why_source_unseen(project: Project, site: Site, url: str) -> str | None:
    """Why the source of a URL may be there at build time, although the repository doesn't show it."""
    stem = posixpath.join(site.root, page_name(url))
    is_page = url.endswith(("/", ".html")) or "." not in posixpath.basename(url)
    sources = [stem, *(stem + suffix for suffix in site.suffixes if is_page)]
    if any(project.kind(path) and project.real_path(path) != path for path in sources):
        return "it lies behind a symbolic link"
    return next(filter(None, (why_absent(project, site, path) for path in sources if not project.kind(path))), None)


def _original_of(project: Project, site: Site) -> Site | None:
    """The English site, if this one lies beside it in the folder of another language."""
    root = in_english(site.root)
    return next((each for each in all_sites(project) if each.root == root != site.root), None)


def _bare(route: str) -> str:
    return _ROUTE_ENDING.sub("", route)


@query
def _routes_by_bare_name(project: Project, site: Site) -> dict[str, str]:
    routes = reversed(site_routes(project, site).items())
    return {_bare(route): route for route, source in routes if source and not route.endswith(".md")}


def _likely_url(project: Project, site: Site, url: str) -> str | None:
    """The URL that a dead one was likely meant to be."""
    routes = _routes_by_bare_name(project, site)
    meant = _likely_name(_bare(url), routes)
    return None if meant is None else generator_of(site).url_to_suggest(routes[meant], url)


def _likely_name(written: str, names: Collection[str]) -> str | None:
    """The page under another ending, or the only one with that path or name elsewhere, or one spelled much alike."""
    if written in names:
        return written
    for ending in dict.fromkeys((written, posixpath.basename(written))):
        namesakes = [each for each in names if f"/{each}".endswith(f"/{ending}")]
        if len(namesakes) == 1:
            return namesakes[0]
    return if_akin(written, nearest(written, names, cutoff=Likeness.SAME_PATH)) or _mistyped(written, names)


def _mistyped(written: str, names: Collection[str]) -> str | None:
    """The page in the same folder whose name is one slip away. A short name is too unlike its slip for `nearest`."""
    folder, name = posixpath.split(written)
    near = nearest(written, names, cutoff=Likeness.FAIR)
    return near if near and posixpath.dirname(near) == folder and is_typo(name, posixpath.basename(near)) else None
