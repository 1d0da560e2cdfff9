"""Reads settings in the form of `mkdocs.yml` into a `Site`."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from truedoc.document.page import ALL_SETTINGS, Dialect, Site
from truedoc.generators.base.config import merged, site_from, text_setting
from truedoc.generators.mkdocs import monorepo
from truedoc.queries.project import Project, text_of
from truedoc.syntax.settings_files import written_toml, yaml_file
from truedoc.syntax.values import COMPUTED, as_list, mapping, repository_path
from truedoc.text.regex import regex

NAME = "mkdocs"

_MAX_INHERITANCE = 10
_LIKELY_FOLDERS = ("", "doc", "docs", "documentation", "website")
_OWN_KEY = regex(r"(?m)^(?:site_name|INHERIT):")
_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
_API_PLUGINS = ("mkdocstrings", "mkautodoc", "mkapi", "api-autonav", "mkdocs-autoapi")
_NOTEBOOK_PLUGINS = ("mkdocs-jupyter", "mknotebooks")


def mkdocs_site(project: Project, config: str) -> Site:
    values = inherited_values(project, config)
    if values is not None and (whole := monorepo.whole_of(project, config)):
        values = _as_part(values, inherited_values(project, whole))
    return site_with(NAME, config, values, page_suffixes=_SUFFIXES)


def _as_part(own: dict[str, Any], whole: dict[str, Any] | None) -> dict[str, Any]:
    """The settings of a part, whose Markdown the whole site's extensions and plugins render."""
    if whole is None:
        return own | {ALL_SETTINGS: COMPUTED}
    extensions = dict(plugin_entries(whole.get("markdown_extensions")))
    extensions |= plugin_entries(own.get("markdown_extensions"))
    # The plugins' options name files from the whole site's folder.
    plugins: dict[str, Any] = {name: {} for name, _ in plugin_entries(whole.get("plugins")) if name != "monorepo"}
    plugins |= plugin_entries(own.get("plugins"))
    return own | {"markdown_extensions": extensions, "plugins": plugins}


def site_with(generator: str, config: str, values: dict[str, Any] | None, *, page_suffixes: tuple[str, ...]) -> Site:
    """The site of these settings. None stands for those of a file that can't be read."""
    folder = posixpath.dirname(config)
    site = site_from(generator, folder, config, values)
    settings = site.settings
    extensions = dict([*plugin_entries(settings.get("markdown_extensions")), *plugin_entries(settings.get("plugins"))])
    suffixes: dict[str, Dialect] = dict.fromkeys(page_suffixes, "mkdocs")
    if any(plugin in extensions for plugin in _NOTEBOOK_PLUGINS):
        suffixes[".ipynb"] = "github"
    root = repository_path(folder, text_setting(settings.get("docs_dir"), "docs"))
    return replace(
        site,
        root=folder if root is None else root,
        extensions=extensions,
        suffixes=suffixes,
        excluded=(".*", "/templates/", *text_setting(settings.get("exclude_docs")).split("\n")),
        docstrings="mkdocs" if any(plugin in extensions for plugin in _API_PLUGINS) else None,
        url=text_setting(settings.get("site_url")) or None,
    )


def sites_by_content(project: Project, usual_names: tuple[str, ...]) -> list[Site]:
    """The sites of YAML files such as `mkdocs.base.yml` or `site.yml`, where their folder of pages is there.

    A file that another inherits is a part of that one's settings, and no site.
    """
    paths = [path for path in project.files() if path.endswith((".yml", ".yaml")) and _is_worth_reading(path)]
    settings = [path for path in paths if _OWN_KEY.search(text_of(project, path))]
    others = [path for path in settings if posixpath.basename(path) not in usual_names]
    if not others:
        return []
    parents = {_parent(path, mapping(yaml_file(project, path))) for path in settings}
    sites = (mkdocs_site(project, path) for path in others if path not in parents)
    return [site for site in sites if "site_name" in site.locations and project.kind(site.root) == "folder"]


def _is_worth_reading(path: str) -> bool:
    folder, name = posixpath.split(path)
    return folder in _LIKELY_FOLDERS or "mkdocs" in name or "properdocs" in name


def _parent(path: str, values: dict[str, Any]) -> str | None:
    return repository_path(posixpath.dirname(path), text_setting(values.get("INHERIT")))


def inherited_files(project: Project, path: str) -> list[str]:
    """The files that a settings file inherits, the nearest first."""
    chain = [path]
    while len(chain) <= _MAX_INHERITANCE:
        values = mapping(yaml_file(project, chain[-1])) if chain[-1].endswith((".yml", ".yaml")) else {}
        parent = _parent(chain[-1], values) if "INHERIT" in values else None
        if not parent or project.kind(parent) != "file":
            break
        chain.append(parent)
    return chain[1:]


def inherited_values(project: Project, path: str, depth: int = 0) -> dict[str, Any] | None:
    """The settings of a YAML file, on top of those that its `INHERIT` names."""
    values = yaml_file(project, path)
    if not isinstance(values, dict):
        return None
    if "INHERIT" not in values:
        return values
    parent = _parent(path, values)
    base = inherited_values(project, parent, depth + 1) if parent and depth < _MAX_INHERITANCE else None
    return merged(base or {ALL_SETTINGS: COMPUTED}, values)


def written_values(project: Project, path: str) -> dict[str, Any] | None:
    """The settings that a file itself states. In TOML, they may stand in the table `project`."""
    values = written_toml(project, path) if path.endswith(".toml") else yaml_file(project, path)
    if not isinstance(values, dict):
        return None
    return mapping(values.get("project", values)) if path.endswith(".toml") else values


def plugin_entries(listed: Any, *, is_grouped: bool = False) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each plugin or extension of a list or a mapping that isn't switched off, with its options."""
    for entry in as_list(listed):
        for name, stated in ({entry: {}} if isinstance(entry, str) else mapping(entry)).items():
            options = mapping(stated)
            if options.get("enabled") is False or not isinstance(name, str):
                continue
            yield name.removeprefix("material/"), options
            if name in {"group", "material/group"} and not is_grouped:
                yield from plugin_entries(options.get("plugins"), is_grouped=True)
