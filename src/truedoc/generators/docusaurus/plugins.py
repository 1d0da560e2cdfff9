"""The plugins that a Docusaurus site's settings turn on, with those of its presets."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from truedoc.generators.base.effects import AddOn, unknown
from truedoc.generators.base.node import ADDS_PAGES, add_on_of, enabled, markdown_add_ons, package_of, script_at
from truedoc.queries.project import Project, text_of
from truedoc.syntax.javascript.model import OwnCode, is_computed, items, option, texts
from truedoc.syntax.values import COMPUTED
from truedoc.text.regex import regex

CONTENT = {f"@docusaurus/plugin-content-{kind}": kind for kind in ("docs", "blog", "pages")}
_REDIRECTS = "@docusaurus/plugin-client-redirects"
_CLASSIC = "@docusaurus/preset-classic"
_SHORT_NAMES = frozenset({"content-docs", "content-blog", "content-pages", "client-redirects", "ideal-image"})
_STYLES = regex(r"\b(?:configurePostCss|configureWebpack|injectHtmlTags|getClientModules)\b")
_MAY_ADD_PAGES = regex(r"(?i)content|addRoute|postBuild|extendCli|copy|write|\bfs\b|child_process|\bmdx?\b")


class Plugin(NamedTuple):
    package: str | None
    """None for the project's own code."""
    options: Any
    named: Any = None
    """What stands for it in the settings: a name, a path or a function."""


def plugins_of(config: Any) -> list[Plugin]:
    """Each plugin and theme. Settings that name no preset and no plugin for content are taken to be classic."""
    found: list[Plugin] = []
    presets = enabled(option(config, "presets"))
    for preset in map(_plugin, presets):
        found += _in_preset(preset)
    found += map(_plugin, enabled(option(config, "plugins")) + enabled(option(config, "themes")))
    if not presets and not any(each.package in CONTENT for each in found):
        found += _in_preset(Plugin(_CLASSIC, {}))
    return found


def _plugin(entry: Any) -> Plugin:
    """The plugin or preset of one entry in the settings, with a short name written out."""
    package = package_of(entry)
    if package == "classic":
        package = _CLASSIC
    elif package and package.removeprefix("@docusaurus/") in _SHORT_NAMES:
        package = f"@docusaurus/plugin-{package.removeprefix('@docusaurus/')}"
    if isinstance(entry, list) and len(entry) > 1:
        return Plugin(package, entry[1], entry[0])
    return Plugin(package, COMPUTED if is_computed(entry) else {}, entry)


def _in_preset(preset: Plugin) -> Iterator[Plugin]:
    """The plugins of a preset. One that isn't the classic one, but takes options for `docs`, is taken to wrap it."""
    if preset.package != _CLASSIC:
        yield preset
        if option(preset.options, "docs") is None:
            return
    for package, kind in CONTENT.items():
        options = option(preset.options, kind, default={})
        if options is not False:
            yield Plugin(package, options)


def add_ons(project: Project, config: Any, path: str) -> Iterator[AddOn]:
    if option(config, "markdown", "preprocessor") is not None:
        yield unknown(f"the Markdown preprocessor in `{path}`")
    if is_computed(option(config, "markdown", "hooks", "onBrokenMarkdownLinks")):
        yield AddOn(f"a hook in `{path}`", frozenset({"links"}))
    for package, options, named in plugins_of(config):
        if package in CONTENT:
            yield from markdown_add_ons(options, path)
        elif package or not _only_styles(project, posixpath.dirname(path), named):
            yield add_on_of(package, path, ADDS_PAGES)


def _only_styles(project: Project, home: str, plugin: Any) -> bool:
    """Whether a plugin of the project's own only sets up the bundler or adds tags, as one for Tailwind does."""
    if isinstance(plugin, str):
        code = text_of(project, script_at(project, home, plugin))
    else:
        code = plugin.text() if isinstance(plugin, OwnCode) else ""
    return _STYLES.search(code) is not None and not _MAY_ADD_PAGES.search(code)


def redirects(config: Any) -> tuple[list[str], bool]:
    """The old URLs that the plugin for redirects lists, and whether those are all."""
    urls: list[str] = []
    is_complete = True
    for options in (each.options for each in plugins_of(config) if each.package == _REDIRECTS):
        listed = [texts(option(each, "from")) for each in items(option(options, "redirects"))]
        urls += [url for each in listed for url in each or ()]
        is_complete = is_complete and None not in listed and option(options, "createRedirects") is None
    return urls, is_complete


def redirected_endings(config: Any) -> list[str]:
    """The endings, such as `html`, with which every page's URL is served too."""
    stated = (option(each.options, "fromExtensions") for each in plugins_of(config) if each.package == _REDIRECTS)
    return [ending for each in stated for ending in texts(each) or () if re.fullmatch(r"\w+", ending)]
