"""Jekyll's permalinks, and its Liquid in links."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from truedoc.document.page import Site
from truedoc.queries.project import Project
from truedoc.sites.assembly import files_under, is_excluded
from truedoc.syntax.values import mapping, strings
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


def page_urls(site: Site, inner: str, front_matter: dict[str, Any]) -> list[str]:
    """A post's stated date may fall on the day before or after in the site's time zone, so it has up to three."""
    try:
        stated = date.fromisoformat(str(front_matter.get("date"))[:10])
        shifts = (0, -1, 1) if "timezone" in site.settings or len(front_matter["date"]) > len("2000-01-01") else (0,)
        return [page_url(site, inner, front_matter | {"date": stated + timedelta(days)}) for days in shifts]
    except (ValueError, OverflowError):
        return [page_url(site, inner, front_matter)]


def page_url(site: Site, inner: str, front_matter: dict[str, Any]) -> str:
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


def other_files(project: Project, site: Site) -> Iterator[tuple[str, str]]:
    """The built path and source of what is no Markdown page with front matter."""
    for path in files_under(project, site.root):
        inner = relative_to(path, site.root)
        if is_excluded(site, path):
            continue
        yield inner, path
        if inner.startswith("_"):
            yield inner[1:], path  # A collection's files are copied under its name.
        if path.endswith((".html", ".md")) and (source := project.source(path)):
            has_front_matter = source.text.startswith("---")
            if has_front_matter == path.endswith(".html"):
                # GitHub Pages also renders Markdown with no front matter, and a README as its folder's index.
                stated = _PERMALINK.match(source.text)
                for name in {inner, re.sub(r"(?i)readme\.md$", "index.md", inner)}:
                    url = re.sub(r"/+", "/", page_url(site, name, {"permalink": stated[1]} if stated else {})).lstrip(
                        "/"
                    )
                    yield (
                        (f"{url}index.html" if url.endswith("/") or not url else url.removesuffix(".html") + ".html"),
                        path,
                    )


def without_base(target: str) -> tuple[str, bool]:
    """A link without the Liquid that puts the site's base before it, and whether it had any."""
    bare = _FILTERED.sub(lambda match: "/" + match[1].lstrip("/"), _BASE.sub("/", target))
    return (re.sub(r"^/+", "/", bare), True) if bare != target else (target, False)


def tagged_source(project: Project, site: Site, target: str) -> tuple[str, str] | None:
    """The file that a `link` or `post_url` tag in a link names, and the fragment after the tag."""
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
