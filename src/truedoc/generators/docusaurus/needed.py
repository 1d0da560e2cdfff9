"""The files that a Docusaurus site's settings name, beside its pages."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import Any

from truedoc.generators.base.menus import needed_file, needed_image
from truedoc.generators.base.model import NeededPath
from truedoc.generators.base.view import SiteView
from truedoc.generators.docusaurus.plugins import plugins_of
from truedoc.syntax.javascript.model import items, option
from truedoc.syntax.settings_files import javascript_file
from truedoc.syntax.values import as_list

_IMAGES = (
    ("favicon",),
    ("themeConfig", "navbar", "logo", "src"),
    ("themeConfig", "navbar", "logo", "srcDark"),
    ("themeConfig", "footer", "logo", "src"),
)


def needed_paths(view: SiteView) -> Iterator[NeededPath]:
    config = javascript_file(view.project, view.site.config)
    home = posixpath.dirname(view.site.config)
    for plugin in plugins_of(config):
        if plugin.package == "@docusaurus/plugin-content-docs":
            yield from needed_file(view, "sidebarPath", home, option(plugin.options, "sidebarPath"))
    for sheet in _stylesheets(config):
        yield from needed_file(view, "customCss", home, sheet)
    for keys in _IMAGES:
        yield from needed_image(view, ".".join(keys).removeprefix("themeConfig."), option(config, *keys))


def _stylesheets(config: Any) -> Iterator[Any]:
    for preset in items(option(config, "presets")):
        for options in items(preset)[1:]:
            stated = option(options, "theme", "customCss")
            yield from as_list(stated)
