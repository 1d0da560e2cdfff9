"""The files that `mkdocs.yml` names, beside those of its `nav`."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import Any

from truedoc.document.page import SettingString
from truedoc.evidence.lookup import Missing, Unknown
from truedoc.generators.base.config import located
from truedoc.generators.base.model import NeededPath
from truedoc.generators.base.view import SiteView
from truedoc.generators.mkdocs.config import written_values
from truedoc.syntax.values import as_list, mapping, repository_path, strings, written_strings
from truedoc.text.paths import FULL_URL, split_target


def needed_paths(view: SiteView) -> Iterator[NeededPath]:
    site = view.site
    # A translation has no strings of its own.
    if not site.strings:
        return
    values, home = mapping(written_values(view.project, site.config)), posixpath.dirname(site.config)
    plugins = as_list(values.get("plugins"))
    read_first = {
        "INHERIT": values.get("INHERIT"),
        "docs_dir": values.get("docs_dir"),
        "hooks": values.get("hooks"),
        "theme.custom_dir": mapping(values, "theme").get("custom_dir"),
        "gen-files.scripts": [mapping(each, "gen-files").get("scripts") for each in plugins],
    }
    for setting, written, path in _relative_paths(read_first):
        yield NeededPath(setting, written, view.find_stated([home], path, before_build=True))
    for setting, written, path in _relative_paths({"redirect_maps": list(map(_redirect_targets, plugins))}):
        yield NeededPath(setting, written, view.find_stated([site.root], path))
    if view.project.kind(site.root):
        yield from _assets(view, values)


def _assets(view: SiteView, values: dict[str, Any]) -> Iterator[NeededPath]:
    theme, home = mapping(values, "theme"), posixpath.dirname(view.site.config)
    folders = [view.site.root, *(repository_path(home, each) or "" for each in strings(theme.get("custom_dir")))]
    stated = {
        "theme.logo": theme.get("logo"),
        "theme.favicon": theme.get("favicon"),
        "extra_css": values.get("extra_css"),
        "extra_javascript": values.get("extra_javascript"),
    }
    for setting, written, path in _relative_paths(stated):
        if "." not in path:
            continue  # The name of an icon, or an option such as `type: module`.
        answer = view.find_stated(folders, path)
        if isinstance(answer, Missing) and (path.startswith("assets/images/favicon") or path == "img/favicon.ico"):
            answer = Unknown("the theme supplies it")
        yield NeededPath(setting, written, answer)


def _relative_paths(settings: dict[str, Any]) -> Iterator[tuple[str, SettingString, str]]:
    """Each setting's name, with each string in its value and that string's path, without a query or fragment."""
    for setting, value in settings.items():
        for text in written_strings(value):
            path = split_target(text)[0]
            if not FULL_URL.match(path) and not path.startswith("/"):
                yield setting, located(text), path


def _redirect_targets(plugin: object) -> list[str]:
    return [each for each in strings(list(mapping(plugin, "redirects", "redirect_maps").values())) if ".md" in each]
