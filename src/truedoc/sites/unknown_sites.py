"""Tells pages that a generator which truedoc doesn't model probably builds."""

from __future__ import annotations

import posixpath
import re
from itertools import islice

from truedoc.discovery.pages import page_at
from truedoc.generators.base.files import files_under, linked_path
from truedoc.generators.catalogue import generator_names
from truedoc.queries.project import Project, query, stored_query, text_of
from truedoc.sites.unmodelled import unmodelled_site
from truedoc.text.path_kinds import is_outside_product
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_MARKER = regex(
    r"\.vuepress|(?:fern\.config|book|docfx)\.json|_sidebar\.md"
    r"|book\.toml|(?:astro|next|nuxt|svelte|rspress|eleventy)\.config\.\w+|\.eleventy\.js|pelicanconf\.py"
    r"|gatsby-config\.\w+|\.gitbook(?:\.yaml)?|sidebars\.(?:js|ts|json)|Doxyfile|retype\.yml|_meta\.(?:json|js|ts)"
    r"|_Sidebar\.md|_category_\.json|nbdev\.yml|\.pages|\.nav\.yml|redocly\.yaml|mkdocs[\w.-]*\.ya?ml|conf\.py\.in"
)
_FRONT_MATTER = regex(r"(?:---|\+\+\+)\n(?:.*\n){0,20}?(?:title|layout|slug|permalink|sidebar_\w+|weight) ?[:=]")
_FOR_GITHUB = ("readme.", "contributing.", "changelog.", "security.")
_FENCED = regex(r"(?ms)^[ \t]*+(`{3,}+|~{3,}+)(?!\{[a-z-]+\}).*?(?:^[ \t]*+\1|\Z)")
_GENERATORS_MARKUP = regex(
    r"""(?m)^(?:(?:!!!|\?\?\?\+?) \w+|=== "|:::++ ?[\w{]|-+8<-+|```\{[a-z-]{4,}\}|\([\w-]+\)=$|\{\{[<%] ?\w+)"""
    r"|\{:? ?#[\w-]+ ?\}$|^\.\. [\w-]+::"
)
_LOCAL_TARGET = regex(r"\]\(([\w./-]++)[)#]")
_BUILD_SCRIPT = regex(r"(?=.*(?:doc|site|build))(?:[^/]+/){0,2}[^/]+\.py")
_IMPORTS_RENDERER = regex(
    r"(?m)^[ \t]*+(?:from|import) (?:markdown|markdown2|markdown_it|mistune|mistletoe|marko|cmarkgfm)\b"
)
_LEAST_SHARE_OF_ROUTES = 0.25
"""Of the pages that link to sources. Fewer are more likely slips."""
_FEWEST_PAGES_OF_A_DIALECT = 2
"""One page may have been pasted from a site."""


def unknown_generator(project: Project, path: str) -> str | None:
    """The sign that a page of no known site isn't only read on GitHub."""
    if path.endswith((".mdx", ".qmd")):
        return f"`{posixpath.splitext(path)[1]}`"
    source = project.source(path)
    if source and _FRONT_MATTER.match(source.text):
        return "front matter"
    if posixpath.basename(path).lower().startswith(_FOR_GITHUB) and "/" not in path:
        return None
    if site := unmodelled_site(project, path):
        return f"`{posixpath.basename(site.sign)}`"
    folder = path
    while folder:
        folder = posixpath.dirname(folder)
        marker = _marker_in(project, folder)
        is_for_docs = folder or path.startswith(("docs/", "doc/", "content/", "pages/", "src/"))
        if marker and is_for_docs and (folder or not marker.startswith("mkdocs.")):
            return f"`{marker}`"
        if folder and _is_in_a_dialect(project, folder):
            return f"the markup of the pages in `{folder}`"
        if folder and _links_by_route(project, folder):
            return f"the links between the pages in `{folder}`"
        if folder and (script := _rendering_script(project, folder)):
            return f"`{script}`"
    return None


@stored_query
def has_generators_markup(project: Project, path: str) -> bool:
    """Whether a Markdown page, outside its code, has markup that GitHub lacks: `!!! note`, `:::tip`, `{#id}`."""
    source = project.source(path) if path.endswith(".md") else None
    if source is None or not _GENERATORS_MARKUP.search(source.text):
        return False
    return _GENERATORS_MARKUP.search(_FENCED.sub("", source.text)) is not None


@stored_query
def _is_in_a_dialect(project: Project, folder: str) -> bool:
    """Whether several of a folder's own pages are written for a generator, and no known site accounts for them."""
    pages = (page_at(project, f"{folder}/{name}") for name in project.listing(folder) if name.endswith(".md"))
    marked = (page for page in pages if page and page.site is None and has_generators_markup(project, page.path))
    return len(list(islice(marked, _FEWEST_PAGES_OF_A_DIALECT))) == _FEWEST_PAGES_OF_A_DIALECT


@stored_query
def _links_by_route(project: Project, folder: str) -> bool:
    """Whether the pages under a folder, as a custom, link to `pay.md` as `pay` or `pay.html`, as on a site."""
    by_route = by_source = 0
    for path in files_under(project, folder):
        page = page_at(project, path) if path.endswith(".md") else None
        if page is None or page.site is not None:
            continue
        targets = _LOCAL_TARGET.findall(text_of(project, path))
        by_route += any(_is_a_route(project, folder, path, each) for each in targets)
        by_source += any(each.endswith(".md") for each in targets)
    return by_route >= max(_FEWEST_PAGES_OF_A_DIALECT, by_source * _LEAST_SHARE_OF_ROUTES)


def _is_a_route(project: Project, top: str, host: str, target: str) -> bool:
    path = linked_path(top, host, target)
    if not path or not is_within(path, top) or project.kind(path):
        return False
    return project.kind(f"{path.removesuffix('.html')}.md") == "file"


def _rendering_script(project: Project, folder: str) -> str | None:
    """A script of the project's own that turns Markdown into HTML files, and lies in this folder or names it."""
    for script in _rendering_scripts(project):
        is_named = re.search(rf"""["'](?:\.\.?/)*{re.escape(folder)}/?["']""", text_of(project, script))
        if is_named or posixpath.dirname(script) == folder:
            return script
    return None


@stored_query
def _rendering_scripts(project: Project) -> tuple[str, ...]:
    scripts = (path for path in project.files() if _BUILD_SCRIPT.fullmatch(path) and not is_outside_product(path))
    return tuple(path for path in scripts if _writes_html(project, path))


def _writes_html(project: Project, script: str) -> bool:
    if project.kind(posixpath.join(posixpath.dirname(script), "__init__.py")):
        return False
    text = text_of(project, script)
    if script.endswith("conf.py") or any(name in text for name in generator_names()):
        return False  # It is part of a known generator's build.
    return ".html" in text and _IMPORTS_RENDERER.search(text) is not None


@query
def _marker_in(project: Project, folder: str) -> str | None:
    names = project.listing(folder)
    # Zola is laid out as Hugo is.
    has_content = "content" in names and {"config.toml", "config.yaml", "config"} & set(names)
    return next(filter(_MARKER.fullmatch, names), "content" if has_content else None)
