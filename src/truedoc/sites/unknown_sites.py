"""Tells pages that a generator which truedoc doesn't model probably builds."""

from __future__ import annotations

import posixpath

from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_MARKER = regex(
    r"hugo\.(?:toml|ya?ml)|archetypes|\.vitepress|\.vuepress|(?:docs|mint|fern\.config|book|docfx)\.json|_sidebar\.md"
    r"|book\.toml|(?:astro|next|nuxt|svelte|rspress|eleventy)\.config\.\w+|\.eleventy\.js|pelicanconf\.py|myst\.yml"
    r"|gatsby-config\.\w+|\.gitbook(?:\.yaml)?|sidebars\.(?:js|ts|json)|Doxyfile|retype\.yml|_meta\.(?:json|js|ts)"
    r"|_Sidebar\.md|_category_\.json|nbdev\.yml|\.pages|\.nav\.yml|redocly\.yaml|mkdocs[\w.-]*\.ya?ml|conf\.py\.in"
)
_FRONT_MATTER = regex(r"(?:---|\+\+\+)\n(?:.*\n){0,20}?(?:title|layout|slug|permalink|sidebar_\w+|weight) ?[:=]")
_FOR_GITHUB = ("readme.", "contributing.", "changelog.", "security.")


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
    return None


@query
def _marker_in(project: Project, folder: str) -> str | None:
    names = project.listing(folder)
    is_hugo = "content" in names and {"config.toml", "config.yaml", "config"} & set(names)
    return next(filter(_MARKER.fullmatch, names), "content" if is_hugo else None)
