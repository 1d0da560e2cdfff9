"""The plugins, theme and further settings of a Jekyll site."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.generators.base.effects import AddOn, hidden_settings, unknown
from truedoc.queries.project import Project, text_of
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import mapping, strings
from truedoc.text.regex import regex

# Those of GitHub Pages. The model covers what they add: feeds, sitemaps, numbered pages, redirects and plain Markdown.
_MODELLED_PLUGIN = regex(
    r"jemoji|jekyll-(?:avatar|coffeescript|commonmark(?:-ghpages)?|default-layout|feed|gist|github-metadata|mentions"
    r"|include-cache|optional-front-matter|paginate|readme-index|redirect-from|relative-links|remote-theme|seo-tag"
    r"|sass-converter|sitemap|titles-from-headings|watch)"
)
# A theme's own files all lie in `assets`, but it may require plugins. These require only modelled ones.
_PLAIN_THEME = regex(r"minima|just-the-docs|minimal-mistakes-jekyll|(?:jekyll|pages-themes|just-the-docs|mmistakes)/.*")
_PLUGIN_GEM = regex(r"""(?m)^[ \t]*gem[ (]+["'](jekyll-[\w-]+)""")
_OTHER_SETTINGS = regex(r"_config[._-].+\.ya?ml")
_ROUTE_SETTINGS = frozenset(
    {"collections", "collections_dir", "defaults", "exclude", "future", "include", "permalink", "unpublished"}
)
_TIME_OF_DAY = regex(r":(?:hour|minute|second)\b")


def add_ons(project: Project, site: Site) -> Iterator[AddOn]:
    home = posixpath.dirname(site.config)
    if ALL_SETTINGS in site.dynamic:
        yield hidden_settings(site.config)
    gems = _PLUGIN_GEM.findall(text_of(project, posixpath.join(home, "Gemfile")))
    for name in dict.fromkeys((*site.extensions, *gems)):
        if not _MODELLED_PLUGIN.fullmatch(name) and name not in themes(site):
            yield unknown(f"the plugin `{name}`")
    if has_own_plugins(project, site):
        yield unknown("a plugin in `_plugins`")
    for theme in themes(site):
        is_plain = _PLAIN_THEME.fullmatch(theme)
        yield AddOn(f"the theme `{theme}`", frozenset({"anchors"} if is_plain else {"anchors", "pages"}))
    for name in further_settings(project, site):
        if not _ROUTE_SETTINGS.isdisjoint(mapping(yaml_file(project, posixpath.join(home, name)))):
            yield AddOn(f"a setting in `{name}`", frozenset({"pages"}))
    if _TIME_OF_DAY.search(str(site.settings)):
        yield AddOn("a permalink with the time of day", frozenset({"pages"}))


def further_settings(project: Project, site: Site) -> list[str]:
    """The names of files such as `_config_dev.yml`, which a build may add with `--config`."""
    return list(filter(_OTHER_SETTINGS.fullmatch, project.listing(posixpath.dirname(site.config))))


def themes(site: Site) -> list[str]:
    return strings(site.settings.get("remote_theme") or site.settings.get("theme"))


def has_own_plugins(project: Project, site: Site) -> bool:
    folders = strings(site.settings.get("plugins_dir", "_plugins"))
    return any(project.listing(posixpath.normpath(posixpath.join(site.root, each))) for each in folders)
