"""The pages that `nav` lists, in the settings or in a folder's own file, as with the plugin `awesome-nav`."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import Any

from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.generators.base.config import NOT_A_FILE, located, text_setting
from truedoc.generators.base.files import files_under
from truedoc.generators.base.model import Entry
from truedoc.generators.base.view import SiteView
from truedoc.generators.mkdocs.links import redirected_pages, translated, unserved
from truedoc.queries.project import Project
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import mapping, repository_path, written_strings
from truedoc.text.paths import relative_to

_FOLDER_FILES = {"awesome-nav": ".nav.yml", "awesome-pages": ".pages"}
_OPTIONS_OF_A_PATTERN = ("glob", "ignore", "sort")


def entries(view: SiteView, *, follows_redirects: bool) -> Iterator[Entry]:
    """Each source that a navigation lists. With `follows_redirects`, an entry may name the old source of a page."""
    site = view.site
    # This plugin builds the navigation anew.
    stated = () if "awesome-nav" in site.extensions else site.strings.get("nav", ())
    listed = [("", written) for written in stated]
    for path in folder_files(view.project, site):
        folder = posixpath.dirname(relative_to(path, site.root))
        items = _without_patterns(mapping(yaml_file(view.project, path)).get("nav"))
        listed += [(folder, located(text)) for text in written_strings(items)]
    for folder, written in listed:
        entry = written.value.partition("#")[0]
        if NOT_A_FILE.search(written.value):
            continue
        if follows_redirects and entry in redirected_pages(site):
            yield Entry(written, Found(entry))
        else:
            yield Entry(written, _find(view, folder, entry))


def folder_files(project: Project, site: Site) -> list[str]:
    """The files in which a plugin finds the navigation of their folders."""
    if not site.strings:
        return []  # It is a translation, which has no settings of its own.
    enabled = ((plugin, usual) for plugin, usual in _FOLDER_FILES.items() if plugin in site.extensions)
    names = tuple(f"/{text_setting(site.extensions[plugin].get('filename'), usual)}" for plugin, usual in enabled)
    return [path for path in files_under(project, site.root) if f"/{path}".endswith(names)] if names else []


def _without_patterns(items: Any) -> list[Any]:
    listed = items if isinstance(items, list) else []
    return [item for item in listed if mapping(item).keys().isdisjoint(_OPTIONS_OF_A_PATTERN)]


def _find(view: SiteView, folder: str, entry: str) -> Lookup[str]:
    project, site = view.project, view.site
    path = repository_path(posixpath.join(site.root, folder), entry) or ""
    if version := translated(project, site, path, host=None):
        return Found(version)
    answer = view.find_stated([posixpath.join(site.root, folder)], entry) if folder else view.find_entry(entry)
    if isinstance(answer, Found) and site.has_page_suffix(entry):
        return unserved(view, answer.value) or answer
    if not isinstance(answer, Missing):
        return answer
    if view.serves(entry):
        return Found(entry)
    if not entry.endswith((*site.suffixes, ".ipynb", ".py")):
        return Unknown(f"`{entry}` is a URL, not a source file")
    return answer
