"""Jekyll, as GitHub Pages runs it."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Missing
from truedoc.generators.base import slugs
from truedoc.generators.base.config import site_from, strings_under, text_setting
from truedoc.generators.base.effects import AddOn, unknown
from truedoc.generators.base.files import as_file, files_under, text_of
from truedoc.generators.base.generator import COMMON_REDIRECT_KEYS, Entry, FrontMatter, Generator
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.view import Answer, SiteView
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.paths import matches_glob, relative_to
from truedoc.text.regex import regex

_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_POST_NAME = regex(r"(\d{4})-(\d\d?)-(\d\d?)-(.*)")
_PERMALINK = regex(r"""\A---\n(?:.*\n){0,50}?permalink:[ \t]*["']?([^\s"']+)""")
_BASE = regex(r"\{\{-?\s*site\.(?:baseurl|url|github\.url)\s*-?\}\}")
_FILTERED = regex(
    r"""\{\{-?\s*["']([^"']*)["']\s*(?:\|\s*(?:(?:relative|absolute)_url|prepend: *site\.\w+)\s*)+-?\}\}"""
)
_TAG = regex(r"""\{%-?\s*(link|post_url)\s+["']?([^\s"'{}]+)["']?\s*-?%\}""")


class Jekyll(Generator):
    name = "jekyll"
    config_names = ("_config.yml", "_config.yaml")
    yields_to_others = True
    routing_keys = ("permalink", "slug", "categories", "category", "date")
    redirect_keys = COMMON_REDIRECT_KEYS
    made_urls = regex(r"(?:.*/)?(?:page/?\d+|tags?|categor(?:y|ies))(?:/.*)?")
    made_anchors = regex(r"fn(?:ref)?:.*|markdown-toc.*|main|content|footer|page-title|site-nav")
    has_partials = True
    serves_plain_markdown = True
    allows_space_before_label = True
    navigation_lists_urls = True

    def detect(self, project: Project, path: str) -> Site | None:
        is_jupyter_book = "_toc.yml" in project.listing(posixpath.dirname(path))
        return None if is_jupyter_book else self.read_site(project, path)

    def read_site(self, project: Project, config: str) -> Site:
        folder = posixpath.dirname(config)
        values = yaml_file(project, config)
        site = site_from(self.name, folder, config, {} if values is None else values)
        settings = site.settings
        host = text_setting(settings.get("url"))
        if not host and (cname := project.source(posixpath.join(folder, "CNAME"))):
            host = f"https://{cname.text.strip()}"
        return replace(
            site,
            root=repository_path(folder, text_setting(settings.get("source"), ".")) or folder,
            extensions={name: {} for name in strings(settings.get("plugins") or settings.get("gems"))},
            suffixes={".md": "jekyll", ".markdown": "jekyll"},
            excluded=tuple(pattern.strip("/") for pattern in strings(settings.get("exclude"))),
            url=host.rstrip("/") + text_setting(settings.get("baseurl")) if host else None,
        )

    def renders(self, project: Project, site: Site, path: str) -> bool:
        if self.is_excluded(site, path):
            return False
        return relative_to(path, site.root).startswith(("_posts/", "_includes/")) or _has_front_matter(project, path)

    def built_paths(self, site: Site, path: str, front_matter: FrontMatter) -> list[str]:
        urls = _page_urls(site, relative_to(path, site.root), front_matter(path))
        return list(dict.fromkeys(map(as_file, urls)))

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        paths = (path for path in files_under(project, site.root) if not self.is_excluded(site, path))
        return {built: path for path in paths for built in _served_as(project, site, path)}

    def why_served(self, view: SiteView, url: str) -> str | None:
        has_plugins = view.project.listing(posixpath.join(view.site.root, "_plugins"))
        return "the site has plugins of its own" if has_plugins else None

    def add_ons(self, project: Project, site: Site) -> Iterator[AddOn]:
        yield from super().add_ons(project, site)
        if project.listing(posixpath.join(site.root, "_plugins")):
            yield unknown("a plugin in `_plugins`")
        for theme in strings(site.settings.get("remote_theme") or site.settings.get("theme")):
            yield AddOn(f"the theme `{theme}`", frozenset({"anchors", "pages"}))

    def base_path(self, site: Site) -> str | None:
        stated = site.settings.get("baseurl")
        return str(stated) if stated else None

    def resolve_link(self, written: SiteLink) -> Answer:
        """Where a link leads.

        GitHub Pages rewrites those to pages and static files, but by default not in collections.
        """
        site = written.view.site
        if written.link.form == "html":
            return written.as_url()
        if written.path.endswith(tuple(site.suffixes)):
            return written.as_source_or_url()
        url = written.as_url()
        is_in_collection = "/_" in f"/{relative_to(written.host, site.root)}"
        if not isinstance(url, Missing) or is_in_collection:
            return url
        return written.as_source() if written.source_path() in written.view.routes().values() else url

    def tagged_source(self, project: Project, site: Site, target: str) -> tuple[str, str] | None:
        """The file and fragment of `{% link shop/till.md %}` or `{% post_url 2020-01-01-launch %}`."""
        tag = _TAG.search(target)
        if tag is None:
            return None
        fragment = target[tag.end() :].partition("#")[2]
        if tag[1] == "link":
            folders = (site.root, posixpath.join(site.root, str(site.settings.get("collections_dir", ""))))
            paths = [posixpath.join(folder, tag[2].lstrip("/")) for folder in folders]
            return next(filter(project.kind, paths), paths[0]), fragment
        name = posixpath.basename(tag[2])
        posts = (path for path in files_under(project, site.root) if "_posts/" in path)
        found = next((path for path in posts if posixpath.splitext(posixpath.basename(path))[0] == name), None)
        return found or posixpath.join(site.root, "_posts", f"{tag[2]}.md"), fragment

    def without_base(self, target: str) -> str:
        """Both `{{ site.baseurl }}/shop/` and `{{ "shop/" | relative_url }}` are `/shop/`."""
        bare = _FILTERED.sub(lambda match: "/" + match[1].lstrip("/"), _BASE.sub("/", target))
        return target if bare == target else re.sub(r"^/+", "/", bare)

    def slugger(self, site: Site) -> slugs.Slugger:
        reads_github_markdown = str(mapping(site.settings, "kramdown").get("input", "GFM")).upper() == "GFM"
        return slugs.github if reads_github_markdown else _kramdown_slug

    def navigation(self, view: SiteView) -> Iterator[Entry]:
        """The entries of `_data/navigation.yml`, where Jekyll's manual and most themes keep the menu."""
        menu = yaml_file(view.project, posixpath.join(view.site.root, "_data/navigation.yml"))
        for written in strings_under(menu, ("url", "link")):
            if not written.value.startswith("/") or written.value.startswith("//"):
                continue
            answer = view.at_url(re.split("[?#]", written.value)[0][1:])
            if isinstance(answer, Missing):
                meant = tuple(f"/{url}" for url in answer.candidates)
                yield Entry(written, answer.restated(written.value, meant))
            else:
                yield Entry(written, Found(answer.value.path) if isinstance(answer, Found) else answer)


@stored_query
def _has_front_matter(project: Project, path: str) -> bool:
    return text_of(project, path).lstrip().startswith("---")


def _kramdown_slug(title: str) -> str:
    return re.sub(r"[^a-zA-Z0-9 -]", "", re.sub(r"^[^a-zA-Z]+", "", title)).replace(" ", "-").lower() or "section"


def _served_as(project: Project, site: Site, path: str) -> Iterator[str]:
    """The files that the build makes of a source, other than that of a Markdown page with front matter."""
    inner = relative_to(path, site.root)
    yield inner
    if inner.startswith("_"):
        yield inner[1:]  # A collection's files are copied under its name.
    source = project.source(path) if path.endswith((".html", ".md")) else None
    if source is None:
        return
    # HTML is a page if it has front matter. GitHub Pages renders Markdown without it too, and a README as an index.
    has_front_matter = source.text.startswith("---")
    if has_front_matter != path.endswith(".html"):
        return
    stated = _PERMALINK.match(source.text)
    for name in dict.fromkeys([inner, re.sub(r"(?i)readme\.md$", "index.md", inner)]):
        url = _page_url(site, name, {"permalink": stated[1]} if stated else {})
        is_folder = not url or url.endswith("/")
        yield as_file(url if is_folder else url.removesuffix(".html") + ".html")


def _page_urls(site: Site, inner: str, front_matter: dict[str, Any]) -> list[str]:
    """A page's URLs: up to three, since a post's date may fall a day earlier or later in the site's time zone."""
    try:
        stated = date.fromisoformat(str(front_matter.get("date"))[:10])
        shifts = (0, -1, 1) if "timezone" in site.settings or len(front_matter["date"]) > len("2000-01-01") else (0,)
        return [_page_url(site, inner, front_matter | {"date": stated + timedelta(days)}) for days in shifts]
    except (ValueError, OverflowError):
        return [_page_url(site, inner, front_matter)]


def _page_url(site: Site, inner: str, front_matter: dict[str, Any]) -> str:
    """A page's URL from the site's top, given its path from the site's folder."""
    inner = inner.removeprefix(f"{site.settings.get('collections_dir')}/")
    folder, name = posixpath.split(posixpath.splitext(inner)[0])
    collection = "posts" if "_posts" in folder.split("/") else folder.partition("/")[0].removeprefix("_")
    stated = site.settings.get("collections")
    is_collected = collection == "posts" or (
        folder.startswith("_") and collection in (*mapping(stated), *strings(stated))
    )
    values = _defaults(site, inner, collection if is_collected else "pages") | front_matter
    style = str(site.settings.get("permalink") or "date")
    style = _STYLES.get(style, style)
    ending = "/" if style.endswith("/") else ":output_ext"
    fields = {"collection": collection, "basename": name, "output_ext": ".html", "path": folder}
    title = name
    if collection == "posts" and (post := _POST_NAME.match(name)):
        dated = _POST_NAME.match(f"{str(values.get('date'))[:10]}-") or post
        title, year, month, day = post[4], dated[1], int(dated[2]), int(dated[3])
        categories = strings(values.get("categories") or values.get("category"))
        categories = folder.partition("_posts")[0].split("/") + [word for each in categories for word in each.split()]
        fields |= {"year": year, "short_year": year[2:], "month": f"{month:02}", "day": f"{day:02}"}
        fields |= {"i_month": str(month), "i_day": str(day), "categories": "/".join(categories).lower()}
        template = mapping(stated, "posts").get("permalink") or style
    elif is_collected:
        fields["path"] = posixpath.join(folder.partition("/")[2], name)
        template = mapping(stated, collection).get("permalink") or f"/:collection/:path{ending}"
    else:
        template = "/:path/" if name == "index" else f"/:path/:basename{ending}"
    title = re.sub(r"[^\w.~!$&'()+,;=@]+", "-", str(values.get("slug") or title)).strip("-")
    fields |= {"title": title, "slug": _slug(title), "name": _slug(name)}
    return re.sub(r":([a-z_]+)", lambda field: fields.get(field[1], ""), str(values.get("permalink") or template))


def _slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text).strip("-").lower()


def _defaults(site: Site, inner: str, kind: str) -> dict[str, Any]:
    listed = site.settings.get("defaults")
    scoped = [
        (mapping(each, "scope"), mapping(each, "values")) for each in (listed if isinstance(listed, list) else ())
    ]
    values: dict[str, Any] = {}
    for scope, stated in sorted(scoped, key=lambda pair: len(str(pair[0].get("path") or ""))):
        path = str(scope.get("path") or "").strip("/")
        if scope.get("type", kind) == kind and (not path or matches_glob((path,), inner)):
            values |= stated
    return values


GENERATOR = Jekyll()
