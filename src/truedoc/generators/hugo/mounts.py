"""The folders that make up a site: its own, its mounts and its themes."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import Any, NamedTuple

from truedoc.generators.base.config import mappings_of, text_setting
from truedoc.queries.project import Project
from truedoc.syntax.values import mapping, repository_path, strings


class Mount(NamedTuple):
    source: str | None
    """A folder or file of the repository. None where it lies outside."""
    target: str
    """Its place within the component: `docs` for `content/docs`."""
    language: str


class Theme(NamedTuple):
    name: str
    folder: str | None
    """None where the repository doesn't hold it, as with a module or a submodule."""


def mounts_of(settings: dict[str, Any], home: str, component: str) -> list[Mount]:
    """What makes up `content`, `static`, `assets` or `layouts`. A mount for one takes the place of its usual folder."""
    if mounted := list(_mounted(settings, home, component)):
        return mounted
    key = f"{component.removesuffix('s')}dir"
    languages = mapping(settings, "languages")
    stated = [(name, code) for code in languages for name in strings(mapping(languages, code).get(key))]
    usual = [(name, "") for name in strings(settings.get(key)) or [component]]
    if component == "content" and stated and all(key in mapping(each) for each in languages.values()):
        usual = []
    own = {name for name, _ in stated}
    named = [*(each for each in usual if each[0] not in own), *stated]
    return [Mount(repository_path(home, name), "", code) for name, code in named]


def _mounted(settings: dict[str, Any], home: str, component: str) -> Iterator[Mount]:
    for mount in mappings_of(mapping(settings, "module").get("mounts")):
        top, _, target = text_setting(mount.get("target")).strip("/").partition("/")
        languages = strings(mount.get("lang") or mapping(mount, "sites", "matrix").get("languages"))
        if top == component:
            source = repository_path(home, text_setting(mount.get("source")))
            yield Mount(source, target, languages[0].lower() if languages else "")


def themes_of(project: Project, settings: dict[str, Any], home: str) -> list[Theme]:
    """The site's themes and imported modules."""
    imports = mappings_of(mapping(settings, "module").get("imports"))
    names = strings(settings.get("theme")) + [text_setting(each.get("path")) for each in imports]
    themes = []
    for name in filter(None, dict.fromkeys(names)):
        folder = repository_path(home, posixpath.join(text_setting(settings.get("themesdir"), "themes"), name))
        is_here = folder is not None and "layouts" in project.listing(folder)
        themes.append(Theme(name, folder if is_here else None))
    return themes
