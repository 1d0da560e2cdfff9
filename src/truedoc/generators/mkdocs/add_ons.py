"""The plugins, Markdown extensions, hooks and theme of a MkDocs site."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from functools import partial

from truedoc.document.page import Site
from truedoc.generators.base.effects import (
    EVERY_EFFECT,
    WRITES_FILES,
    AddOn,
    Signs,
    effects_shown,
    listed,
    unknown,
    with_loaded,
)
from truedoc.generators.mkdocs.blog import blogs_of
from truedoc.queries.project import Project, query, text_of
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.regex import regex

_SIGNS: Signs = (
    (regex(r"on_page_(?:markdown|read_source)|on_(?:pre|post)_page_macros"), ("markup", "links", "anchors", "labels")),
    (regex(r"on_page_content|on_post_page\b"), ("links", "anchors")),
    (regex(r"on_files"), ("pages",)),
    (WRITES_FILES, ("pages",)),
    (regex(r"subprocess\.(?:run|call|check_call|Popen)|os\.system"), ("pages",)),
    (regex(r"register_(?:anchor|url)"), ("labels", "objects")),
    # It turns on other add-ons, or takes its handlers from elsewhere.
    (regex(r"markdown_extensions|mdx_configs|import \*"), EVERY_EFFECT),
)
_OWN_THEMES = ("mkdocs", "readthedocs", "zensical")


@query
def add_ons(project: Project, site: Site) -> tuple[AddOn, ...]:
    return (*plugins(site), *_hooks(project, site), *_out_of_sight(site), *_themes(site))


def plugins(site: Site) -> Iterator[AddOn]:
    """The plugins and the Markdown extensions."""
    return with_loaded(site.extensions, partial(_plugin, site))


def _plugin(site: Site, name: str) -> AddOn:
    title = f"the plugin `{name}`"
    if name == "blog" and "meta" not in site.extensions and all(blog.is_modelled for blog in blogs_of(site)):
        return AddOn(title, frozenset(), is_listed=True, drops_pages=True)
    return (
        listed("mkdocs", name, title)
        or listed("markdown", name.removeprefix("markdown.extensions."), f"the extension `{name}`")
        or unknown(title)
    )


def _hooks(project: Project, site: Site) -> Iterator[AddOn]:
    """The site's hooks, each with the effects of the events that it handles. The module of `macros` is one too."""
    home = posixpath.dirname(site.config)
    for name in strings(site.settings.get("hooks")):
        source = text_of(project, repository_path(home, name))
        title = f"the hook `{name}`"
        yield AddOn(title, effects_shown(source, _SIGNS)) if source else unknown(title)
    if "macros" in site.extensions:
        for module in strings(site.extensions["macros"].get("module_name", "main")):
            source = text_of(project, repository_path(home, f"{module}.py"))
            yield AddOn(f"the module `{module}`", effects_shown(source, _SIGNS))


def _out_of_sight(site: Site) -> Iterator[AddOn]:
    """An unknown add-on, where the settings compute which plugins, extensions or hooks there are."""
    # A tag in an add-on's options makes the whole list computed, but leaves its name in sight.
    is_hidden = (name in site.dynamic and name not in site.settings for name in ("plugins", "markdown_extensions"))
    if any(is_hidden) or site.is_dynamic("hooks"):
        yield unknown(f"a plugin that `{site.config}` doesn't show")


def _themes(site: Site) -> Iterator[AddOn]:
    """A theme is templates and files, so even an unknown one can only add ids and pages."""
    stated = site.settings.get("theme")
    for name in strings(stated if isinstance(stated, str) else mapping(stated).get("name")):
        if name not in _OWN_THEMES:
            title = f"the theme `{name}`"
            yield listed("mkdocs-themes", name, title) or AddOn(title, frozenset({"anchors", "pages"}))
