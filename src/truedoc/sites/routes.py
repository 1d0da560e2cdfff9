"""Where each file of a site is served."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from truedoc.document.page import Site
from truedoc.queries.project import Project, stored_query
from truedoc.sites import jekyll
from truedoc.sites.assembly import files_under, is_built, is_excluded, site_at, site_definitions, site_pages
from truedoc.sites.labels import document_name
from truedoc.sites.targets import definitions
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.paths import is_within, relative_to
from truedoc.text.regex import regex

ELSEWHERE = ""
"""In place of a source: the URL redirects, or the generator makes its page."""

_NUMBER_PREFIX = regex(r"(?<![^/])\d+[-_. ]+(?=[^\d/])")


def built_paths(project: Project, site: Site, path: str) -> list[str]:
    """A page's file in the built site, from its top. Sphinx has two: with the `html` and the `dirhtml` builder."""
    inner = relative_to(path, site.root)
    stem = posixpath.splitext(inner)[0]
    match site.generator:
        case "sphinx":
            name = document_name(site, path)
            return list(dict.fromkeys([f"{name}.html", _as_folder(name)]))
        case "mkdocs":
            stem = re.sub(r"(?<![^/])README$", "index", stem)
            return [f"{stem}.html" if site.settings.get("use_directory_urls") is False else _as_folder(stem)]
        case "jekyll":
            urls = jekyll.page_urls(site, inner, mapping(definitions(project, path).routing))
            return list(dict.fromkeys(map(_as_file, urls)))
        case "docusaurus":
            return _docusaurus_paths(project, site, path)
    return [f"{stem}.html"]


def _as_folder(name: str) -> str:
    return f"{name}.html" if posixpath.basename(name) == "index" else f"{name}/index.html"


def _as_file(url: str) -> str:
    url = re.sub(r"/+", "/", url).lstrip("/")
    if not url or url.endswith("/"):
        return f"{url}index.html"
    return url if url.endswith((".html", ".xml", ".json", ".txt")) else f"{url}.html"


def _docusaurus_paths(project: Project, site: Site, path: str) -> list[str]:
    routes = mapping(site.settings, "docs") | mapping(site.settings, "versions")
    routes |= {posixpath.join(posixpath.dirname(site.config), "src/pages"): ""}
    folder = next((folder for folder in routes if is_within(path, folder)), None)
    if folder is None or routes[folder] is None:
        return []
    routing = mapping(definitions(project, path).routing)
    above, name = posixpath.split(_NUMBER_PREFIX.sub("", posixpath.splitext(relative_to(path, folder))[0]))
    is_index = name.lower() in {"index", "readme", posixpath.basename(above).lower()}
    slug = routing.get("slug") or ("" if is_index else routing.get("id") or name)
    url = posixpath.normpath(f"/{routes[folder].strip('/')}/{posixpath.join(above, str(slug))}").lstrip("/")
    # A link from it is relative to its folder if it is an index, and else depends on the `trailingSlash` setting.
    return [_as_file(f"{url}/"), *([_as_file(url)] if url else [])]


def site_routes(project: Project, site: Site) -> dict[str, str]:
    """Each file of the built site, with its source."""
    return _site_routes(project, site.root)


@stored_query
def _site_routes(project: Project, root: str) -> dict[str, str]:
    site = site_at(project, root)
    routes = dict.fromkeys(_redirects(project, site), ELSEWHERE)
    routes |= _static_files(project, site)
    for path in site_pages(project, site):
        if site.generator == "docusaurus" or is_built(site, path):
            routes |= dict.fromkeys(built_paths(project, site, path), path)
    return routes


def find_route(project: Project, site: Site, url: str) -> str | None:
    """The source of what a web server gives for a path from the site's top."""
    routes = site_routes(project, site)
    folder = f"{url.rstrip('/')}/index.html".lstrip("/")
    tried = [folder] if url.endswith("/") or not url else [url, folder, f"{url}.html"]
    if site.generator == "doc-builder":
        tried += [re.sub(r"\.mdx?$|/$", ".html", url)]
    return next((routes[each] for each in tried if each in routes), None)


def _static_files(project: Project, site: Site) -> dict[str, str]:
    home = posixpath.dirname(site.config)
    if site.generator == "jekyll":
        return dict(jekyll.other_files(project, site))
    served: list[tuple[str | None, str]] = [(site.root, "")]
    if site.generator == "sphinx":
        served = [
            (repository_path(home, folder), prefix)
            for key, prefix in (("html_static_path", "_static/"), ("html_extra_path", ""))
            for folder in strings(site.settings.get(key))
        ]
    elif site.generator == "docusaurus":
        served = [(posixpath.join(home, "static"), ""), (posixpath.join(home, "src/pages"), "")]
    elif theme := strings(mapping(site.settings, "theme").get("custom_dir")):
        served.append((repository_path(home, theme[0]), ""))
    routes = {}
    for folder, prefix in served:
        if folder and project.kind(folder) == "file":
            routes[prefix + posixpath.basename(folder)] = folder
        for path in files_under(project, folder) if folder is not None else ():
            inner = relative_to(path, folder or "")
            if site.generator == "docusaurus":
                inner = re.sub(r"\.[jt]sx?$", ".html", inner) if "src/pages/" in path else inner
            elif site.generator != "sphinx" and (path.endswith(tuple(site.suffixes)) or is_excluded(site, path)):
                continue
            routes[prefix + inner] = path
    return routes


def _redirects(project: Project, site: Site) -> Iterator[str]:
    old: list[str] = []
    if site.generator == "sphinx":
        for key in ("redirects", "rediraffe_redirects", "html_additional_pages"):
            old += [document_name(site, posixpath.join(site.root, name)) for name in mapping(site.settings, key)]
        for name in strings(site.settings.get("rediraffe_redirects")):
            listed = project.source(posixpath.join(site.root, name))
            old += re.findall(r"""(?m)^["']?([^\s"'#]+)\.\w+""", listed.text) if listed else []
        yield from (
            path for name in (*old, "genindex", "search", "py-modindex") for path in (f"{name}.html", _as_folder(name))
        )
    elif site.generator == "mkdocs":
        for name in mapping(site.extensions.get("redirects"), "redirect_maps"):
            yield from built_paths(project, site, posixpath.join(site.root, name))
    elif site.generator == "doc-builder":
        yield from (f"{name}.html" for name in mapping(yaml_file(project, posixpath.join(site.root, "_redirects.yml"))))
    else:
        for path, defined in site_definitions(project, site).items():
            routing = mapping(defined.routing)
            for url in strings(routing.get("redirect_from") or routing.get("aliases")):
                yield _as_file(
                    posixpath.normpath(posixpath.join("/", posixpath.dirname(relative_to(path, site.root)), url))
                )
                yield _as_file(url)
    if site.generator == "docusaurus" and (config := project.source(site.config)):
        for listed_urls in re.findall(r"""\bfrom:\s*(\[[^\]]*\]|["'][^"']*["'])""", config.text):
            yield from (_as_file(f"{url}/") for url in re.findall(r"""["'](/[^"']*)""", listed_urls))
