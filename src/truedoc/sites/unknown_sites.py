"""Tells pages that a generator which truedoc doesn't model probably builds."""

from __future__ import annotations

import posixpath
from itertools import islice

from truedoc.discovery.pages import page_at
from truedoc.queries.project import Project, query, stored_query
from truedoc.text.regex import regex

_MARKER = regex(
    r"hugo\.(?:toml|ya?ml)|archetypes|\.vitepress|\.vuepress|(?:docs|mint|fern\.config|book|docfx)\.json|_sidebar\.md"
    r"|book\.toml|(?:astro|next|nuxt|svelte|rspress|eleventy)\.config\.\w+|\.eleventy\.js|pelicanconf\.py|myst\.yml"
    r"|gatsby-config\.\w+|\.gitbook(?:\.yaml)?|sidebars\.(?:js|ts|json)|Doxyfile|retype\.yml|_meta\.(?:json|js|ts)"
    r"|_Sidebar\.md|_category_\.json|nbdev\.yml|\.pages|\.nav\.yml|redocly\.yaml|mkdocs[\w.-]*\.ya?ml|conf\.py\.in"
)
_FRONT_MATTER = regex(r"(?:---|\+\+\+)\n(?:.*\n){0,20}?(?:title|layout|slug|permalink|sidebar_\w+|weight) ?[:=]")
_FOR_GITHUB = ("readme.", "contributing.", "changelog.", "security.")
_FENCED = regex(r"(?ms)^[ \t]*+(`{3,}+|~{3,}+)(?!\{[a-z-]+\}).*?(?:^[ \t]*+\1|\Z)")
_GENERATORS_MARKUP = regex(
    r"""(?m)^(?:(?:!!!|\?\?\?\+?) \w+|=== "|:::++ ?[\w{]|-+8<-+|```\{[a-z-]{4,}\}|\([\w-]+\)=$|\{\{[<%] ?\w+)"""
    r"|\{:? ?#[\w-]+ ?\}$"
)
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
    folder = path
    while folder:
        folder = posixpath.dirname(folder)
        marker = _marker_in(project, folder)
        is_for_docs = folder or path.startswith(("docs/", "doc/", "content/", "pages/", "src/"))
        if marker and is_for_docs and (folder or not marker.startswith("mkdocs.")):
            return f"`{marker}`"
        if folder and _is_in_a_dialect(project, folder):
            return f"the markup of the pages in `{folder}`"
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


@query
def _marker_in(project: Project, folder: str) -> str | None:
    names = project.listing(folder)
    is_hugo = "content" in names and {"config.toml", "config.yaml", "config"} & set(names)
    return next(filter(_MARKER.fullmatch, names), "content" if is_hugo else None)
