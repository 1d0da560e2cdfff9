"""Jekyll, Docusaurus, Quarto and doc-builder sites."""

from __future__ import annotations

import posixpath
import re
from dataclasses import replace

from truedoc.discovery.settings import site_from, text_setting
from truedoc.document.page import Site
from truedoc.queries.project import Project
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.regex import regex

_JS_COMMENT = regex(r"(?m)^[ \t]*(?://|/?\*).*")
_JS_STRING_OPTION = regex(r"""\b(url|baseUrl|path|routeBasePath)["']?\s*:\s*(?:["'`]([^"'`$\n]*)["'`]\s*[,}\n])?""")
_SERVES_CURRENT = regex(r"""\blastVersion["']?\s*:\s*["'`]current""")
_DOCS_OPTIONS = regex(r"""\bdocs["']?\s*:\s*(?:/\*.{0,200}?\*/\s*)?\(?\{|content-docs["'],[^{\]]{0,200}\{""")


def jekyll_site(project: Project, config: str) -> Site:
    folder = posixpath.dirname(config)
    values = yaml_file(project, config)
    site = site_from("jekyll", folder, config, {} if values is None else values)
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


def docusaurus_site(project: Project, config: str) -> Site:
    """Its settings are JavaScript, so only plain string options are read. `docs` maps each folder to its route."""
    folder = posixpath.dirname(config)
    text = _JS_COMMENT.sub("", source.text) if (source := project.source(config)) else ""
    top = _string_options(text)
    routes: dict[str, str | None] = {}
    for options in [_string_options(_own_level(text, m.end())) for m in _DOCS_OPTIONS.finditer(text)] or [{}]:
        path = repository_path(folder, options.get("path") or "docs")
        if path is not None:
            routes.setdefault(path, options.get("routeBasePath", "docs"))
    root, *more = routes or [posixpath.join(folder, "docs")]
    versions = _version_routes(project, folder, routes.get(root))
    more += [posixpath.join(folder, name) for name in ("blog", "src/pages", "versioned_docs", "i18n")]
    base = top.get("baseUrl", "/")
    return Site(
        "docusaurus",
        root,
        config,
        {"docs": routes, "versions": versions, "serves_current": bool(_SERVES_CURRENT.search(text)), "baseUrl": base},
        suffixes={".md": "mdx", ".mdx": "mdx"},
        folders=tuple(more),
        url=host.rstrip("/") + base if (host := top.get("url")) and base else None,
    )


def _version_routes(project: Project, folder: str, route: str | None) -> dict[str, str]:
    """The folder of each earlier version, with its route."""
    home = posixpath.join(folder, "versioned_docs")
    names = project.listing(home) if route is not None else ()
    return {f"{home}/{name}": f"{route}/{name.removeprefix('version-')}" for name in names}


def _string_options(text: str) -> dict[str, str | None]:
    options: dict[str, str | None] = {}
    for match in _JS_STRING_OPTION.finditer(text):
        options.setdefault(match[1], match[2])
    return options


def _own_level(text: str, start: int) -> str:
    """The rest of the JavaScript object that is open at `start`, without the objects nested in it."""
    depth, kept = 0, []
    for part in re.split(r"([{}])", text[start : start + 20_000]):
        depth += (part == "{") - (part == "}")
        if depth < 0:
            break
        if depth == 0:
            kept.append(part)
    return "".join(kept) + "}"


def quarto_site(project: Project, config: str) -> Site:
    site = site_from("quarto", posixpath.dirname(config), config, yaml_file(project, config) or {})
    published = mapping(site.settings, "website") or mapping(site.settings, "book")
    return replace(
        site,
        suffixes={".qmd": "quarto", ".md": "quarto", ".ipynb": "quarto"},
        docstrings="quarto" if "quartodoc" in site.settings else None,
        url=text_setting(published.get("site-url")) or None,
    )


def doc_builder_site(project: Project, config: str) -> Site:
    site = site_from("doc-builder", posixpath.dirname(config), config, {"toctree": yaml_file(project, config)})
    return replace(site, suffixes={".md": "doc-builder", ".mdx": "doc-builder"}, docstrings="doc-builder")
