"""What a site's own hooks and scripts may do to its pages."""

from __future__ import annotations

import posixpath

from truedoc.document.page import Site
from truedoc.generators.base.slugs import skeleton
from truedoc.queries.project import Project, query, text_of
from truedoc.syntax.values import repository_path, strings
from truedoc.text.paths import relative_to
from truedoc.text.regex import regex

_EDITS_PAGES = regex(r"on_page_(?:markdown|content|read_source)|on_post_page")
_WRITES_DEFINITION = regex(r"""(?:["']|\\n)\[[^\[\]\n"']{1,80}\]: """)
_SHORTCODE = regex(r"<!--[^\n<>]{1,200}-->|\{[{%][^\n{}]{1,200}[%}]\}")


@query
def scripts(project: Project, site: Site) -> dict[str, str]:
    """Each hook and each script of `gen-files`, with its text."""
    names = strings(site.settings.get("hooks")) + strings(site.extensions.get("gen-files", {}).get("scripts"))
    paths = (repository_path(posixpath.dirname(site.config), name) for name in names)
    return {path: text_of(project, path) for path in paths if path}


def names_page(project: Project, site: Site, path: str) -> bool:
    """Whether a hook that handles pages has this one's name in quotes."""
    name = relative_to(path, site.root)
    hooks = scripts(project, site).values()
    return any("on_page_" in text and (f'"{name}"' in text or f"'{name}'" in text) for text in hooks)


def may_expand_to(project: Project, site: Site, path: str, name: str) -> bool:
    """Whether a hook edits pages, and a comment or tag of this one holds the name, as `<!-- md:flag beta -->` does."""
    return bool(_page_editors(project, site) and skeleton(name)) and skeleton(name) in _shortcodes(project, path)


def writes_definitions(project: Project, site: Site) -> bool:
    """Whether a hook that edits pages holds a link definition such as `"[shop]: "`."""
    return any(map(_WRITES_DEFINITION.search, _page_editors(project, site)))


@query
def _page_editors(project: Project, site: Site) -> tuple[str, ...]:
    return tuple(filter(_EDITS_PAGES.search, scripts(project, site).values()))


@query
def _shortcodes(project: Project, path: str) -> str:
    return "\n".join(map(skeleton, _SHORTCODE.findall(text_of(project, path))))
