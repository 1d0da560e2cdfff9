"""The folders of pages that a Docusaurus site builds: one for each plugin, version and language."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import Any, NamedTuple

from truedoc.document.page import Site
from truedoc.generators.base.globs import are_plain_globs, matches_globs
from truedoc.generators.base.node import script_at
from truedoc.generators.docusaurus.plugins import CONTENT, plugins_of
from truedoc.queries.project import Project
from truedoc.syntax.javascript.model import option, text_option, texts
from truedoc.syntax.settings_files import json_file
from truedoc.syntax.values import COMPUTED, repository_path, strings
from truedoc.text.paths import is_within, relative_to

_CURRENT = "current"
_FOLDERS = {"docs": "docs", "blog": "blog", "pages": "src/pages"}
_ROUTES = {"docs": "docs", "blog": "blog", "pages": ""}
_PARTIALS_AND_TESTS = ["**/_*", "**/*.test.{js,jsx,ts,tsx}"]


class Collection(NamedTuple):
    """The pages that one plugin builds for one version and language. `Site.settings` holds each as a mapping."""

    kind: str
    """`docs`, `blog` or `pages`."""
    plugin: str
    """The id of its plugin, which the versions and translations share."""
    folder: str
    route: str | None
    """Its folder in the site of one language. None where code decides at which URLs its pages are."""
    include: list[str]
    exclude: list[str]
    tags: str
    """The folder under `route` that lists pages by tag."""
    strips_numbers: bool
    sidebars: str | None = None
    """The file of its sidebars. Empty where the path is computed, and None where it has no such file."""
    is_staged: bool = False
    """The settings name a folder that isn't there, so a script likely makes that from this one."""
    may_be_last: bool = False
    """It is a release that no `versions.json` lists, so the build may serve it without its number."""
    locale: str = ""
    """The language, if it is a translation."""
    original: str = ""
    """The folder that it translates."""

    def takes(self, path: str) -> bool:
        """Whether `include` names a file, so that it is a page or may be imported by one."""
        return matches_globs(self.include, relative_to(path, self.folder))

    def builds(self, path: str) -> bool:
        """Whether a file becomes a page of its own."""
        return self.takes(path) and not matches_globs(self.exclude, relative_to(path, self.folder))


def collections_of(site: Site) -> list[Collection]:
    return [Collection(**each) for each in _stored(site)]


def _stored(site: Site) -> list[dict[str, Any]]:
    """The site's collections as mappings. If the `sites` setting names a folder that none has, that is one too."""
    stored: list[dict[str, Any]] = site.settings["collections"]
    if any(each["folder"] == site.root for each in stored):
        return stored
    return [*stored, _current("", "docs", {})._replace(folder=site.root, route=None)._asdict()]


def collection_at(site: Site, path: str) -> Collection | None:
    """The innermost one whose folder holds a file."""
    holding = [each for each in _stored(site) if is_within(path, each["folder"])]
    return Collection(**max(holding, key=lambda each: len(each["folder"]))) if holding else None


def read_collections(project: Project, home: str, config: Any, locales: list[str]) -> Iterator[Collection]:
    """Each collection that the settings in the folder `home` ask for, with its versions and translations."""
    translations = posixpath.join(home, text_option(config, "i18n", "path", default="i18n") or "i18n")
    for package, options, _ in plugins_of(config):
        if package not in CONTENT:
            continue
        current = _current(home, CONTENT[package], options)
        if current.sidebars:
            current = current._replace(sidebars=script_at(project, "", current.sidebars) or current.sidebars)
        if option(config, "markdown", "parseFrontMatter") is not None:
            current = current._replace(route=None)
        usual = posixpath.join(home, _FOLDERS[current.kind])
        if current.plugin == "default" and not project.kind(current.folder) and project.kind(usual):
            current = current._replace(folder=usual, route=None, is_staged=True)
        versions = _versions(project, home, current, options) if current.kind == "docs" else {"": current}
        for version, collection in versions.items():
            yield collection
            for locale in locales:
                folder = _translated_folder(f"{translations}/{locale}", collection, version)
                if folder and project.kind(folder):
                    yield collection._replace(folder=folder, locale=locale, original=collection.folder, sidebars=None)


def _current(home: str, kind: str, options: Any) -> Collection:
    """The collection of a plugin's unversioned, untranslated pages."""
    path = text_option(options, "path", default=_FOLDERS[kind])
    folder = None if path is None else repository_path(home, path)
    route = text_option(options, "routeBasePath", default=_ROUTES[kind])
    include = texts(option(options, "include", default=["**"]))
    exclude = texts(option(options, "exclude", default=_PARTIALS_AND_TESTS))
    has_plain_globs = include is not None and exclude is not None and are_plain_globs(include + exclude)
    parser = option(options, "numberPrefixParser", default=True)
    is_known = folder is not None and has_plain_globs and isinstance(parser, bool)
    return Collection(
        kind=kind,
        plugin=text_option(options, "id", default="default") or "default",
        folder=posixpath.join(home, _FOLDERS[kind]) if folder is None else folder,
        route=route.strip("/") if is_known and route is not None else None,
        include=include if has_plain_globs and include else ["**"],
        exclude=exclude if has_plain_globs and exclude else [],
        tags=(text_option(options, "tagsBasePath", default="tags") or "tags").strip("/"),
        strips_numbers=parser is not False,
        sidebars=_sidebars_file(home, option(options, "sidebarPath")),
    )


def _sidebars_file(home: str, stated: Any) -> str | None:
    if isinstance(stated, str):
        return repository_path(home, stated)
    return "" if stated else None


def _versions(project: Project, home: str, current: Collection, options: Any) -> dict[str, Collection]:
    """Each version that is built, by its name. The last release is served without one."""
    prefix = posixpath.join(home, "" if current.plugin == "default" else f"{current.plugin}_")
    listed = strings(json_file(project, f"{prefix}versions.json"))
    released = listed or [each.removeprefix("version-") for each in project.listing(f"{prefix}versioned_docs")]
    names = [_CURRENT] if option(options, "includeCurrentVersion") is not False else []
    names += released if option(options, "disableVersioning") is not True else []
    only = texts(option(options, "onlyIncludeVersions", default=names))
    names = [name for name in names if only is None or name in only]
    last = text_option(options, "lastVersion", default=next((each for each in listed if each in names), _CURRENT))
    switches = [option(options, key) for key in ("includeCurrentVersion", "disableVersioning")]
    is_chosen_by_code = bool(released) and (only is None or COMPUTED in switches)
    is_made_by_build = project.is_ignored(f"{prefix}versions.json") or (last is not None and last not in names)
    is_known = not is_chosen_by_code and not is_made_by_build and (last is not None or not released)
    found = {}
    for name in dict.fromkeys([_CURRENT, *released]):
        part = text_option(options, "versions", name, "path", default=_usual_path(name, last or _CURRENT))
        route = f"{current.route}/{part.strip('/')}".strip("/") if part is not None else None
        version = current._replace(route=route if is_known and current.route is not None else None)
        if name != _CURRENT:
            folder, sidebars = f"{prefix}versioned_docs/version-{name}", f"{prefix}versioned_sidebars/version-{name}"
            version = version._replace(folder=folder, sidebars=f"{sidebars}-sidebars.json", may_be_last=not listed)
        found[name] = version if name in names else version._replace(exclude=["**"], sidebars=None)
    return found


def _usual_path(version: str, last: str) -> str:
    """The folder under its plugin's route in which a version is served, unless the settings name another."""
    if version == last:
        return ""
    return "next" if version == _CURRENT else version


def _translated_folder(top: str, collection: Collection, version: str) -> str | None:
    """Where a version's translation lies, under the folder `top` of its language."""
    suffix = "" if collection.plugin == "default" else f"-{collection.plugin}"
    inner = version if version in ("", _CURRENT) else f"version-{version}"
    return repository_path("", f"{top}/docusaurus-plugin-content-{collection.kind}{suffix}/{inner}")
