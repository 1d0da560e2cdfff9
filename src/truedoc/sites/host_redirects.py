"""The lists of redirects that only a site's build or its host reads: `_redirects`, `netlify.toml`, `vercel.json`."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from truedoc.document.page import Site
from truedoc.generators.base.config import mappings_of
from truedoc.generators.base.files import page_name
from truedoc.queries.project import Project, query, text_of
from truedoc.sites.routes import site_routes
from truedoc.sites.themes import template_folders
from truedoc.syntax.settings_files import json_file
from truedoc.syntax.values import mapping
from truedoc.text.regex import regex

_LIST = regex(r"redirects|netlify\.toml|vercel\.json|firebase\.json|\.htaccess")
_SOURCE = regex(r"""(?m)^[ \t]*+(?:from[ \t]*+=[ \t]*+["'])?(/[^\s"']++)(?!.{0,200}\b404\b)""")
_BEFORE_WILDCARD = regex(r"/([^*:(]++)[*:(]")


def is_redirected_out_of_sight(project: Project, site: Site, url: str) -> bool:
    """Whether such a list names the page, or a folder above it with a wildcard."""
    name = page_name(url)
    if any(re.search(r"[*?]", key) for key in mapping(site.settings, "redirects")):
        return True
    if f"{name}/".startswith(_wildcard_starts(project, site)):
        return True
    pattern = rf"(?<![\w./-])(?:/en/latest)?/?{re.escape(name)}(?![\w-])"
    # A list may be long, and the pattern has no literal start by which to skip through it.
    lines = (line for path in _lists(project, site) for line in _lines_with(name, text_of(project, path)))
    return any(re.search(pattern, line) for line in lines)


def _lines_with(word: str, text: str) -> list[str]:
    return [line for line in text.split("\n") if word in line] if word in text else []


@query
def _lists(project: Project, site: Site) -> tuple[str, ...]:
    """Those that lie with the site or its templates, and those that its build copies to its top."""
    folders = {site.root, posixpath.dirname(site.config), ""}
    folders |= {posixpath.join(site.root, each) for each in project.listing(site.root) if "redirect" in each}
    folders.update(template_folders(site))
    nearby = (posixpath.join(folder, name) for folder in sorted(folders) for name in project.listing(folder))
    copied = map(site_routes(project, site).get, ("_redirects", ".htaccess"))
    return tuple(path for path in (*nearby, *copied) if path and _LIST.search(posixpath.basename(path)))


@query
def _wildcard_starts(project: Project, site: Site) -> tuple[str, ...]:
    """`old/` for `/old/*` and `/old/:name`. A rule for the whole host says nothing of any one URL."""
    sources = (source for path in _lists(project, site) for source in _sources_in(project, path))
    return tuple(match[1] for match in map(_BEFORE_WILDCARD.match, sources) if match)


def _sources_in(project: Project, path: str) -> Iterator[str]:
    """The paths that a list forwards. Those that it answers with an error page don't count."""
    if not path.endswith(".json"):
        yield from _SOURCE.findall(text_of(project, path))
        return
    stated = mapping(json_file(project, path))
    for key in ("redirects", "rewrites"):
        rules = mapping(stated, "hosting").get(key) or stated.get(key)
        yield from (str(rule.get("source")) for rule in mappings_of(rules))
