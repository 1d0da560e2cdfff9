"""How a site is built, and the inventories that its builds have left."""

from __future__ import annotations

import posixpath

from truedoc.document.page import Site
from truedoc.generators.base.files import as_folder
from truedoc.generators.base.hosting import hosting_settings
from truedoc.generators.base.view import SiteView
from truedoc.generators.sphinx.inventory import FILE_NAME, Inventory, inventory_at
from truedoc.generators.sphinx.sources import document_name, is_excluded
from truedoc.queries.project import BUILT_SITE, Project, query, stored_query
from truedoc.syntax.values import mapping, repository_path, strings

BUILDER = "-b"
"""In `Site.settings`, the builder that the host runs, where that is known. No variable of `conf.py` has this name."""

_FOLDER_BUILDERS = ("dirhtml", "htmldir")


def hosted_builder(project: Project, config: str) -> str | None:
    """`html` or `dirhtml`, where Read the Docs builds the site by its own command."""
    hosting = hosting_settings(project)
    build, stated = mapping(hosting, "build"), mapping(hosting, "sphinx")
    if build.get("commands") or "html" in mapping(build, "jobs", "build"):
        return None
    if [repository_path("", each) for each in strings(stated.get("configuration"))] != [config]:
        return None
    builder = stated.get("builder", "html")
    if builder in _FOLDER_BUILDERS:
        return "dirhtml"
    return "html" if builder == "html" else None


def files_of(site: Site, document: str) -> list[str]:
    """What the site's builder makes of a document; where that isn't known, what both `html` and `dirhtml` do."""
    by_builder = {"html": f"{document}.html", "dirhtml": as_folder(document)}
    builder = site.settings.get(BUILDER)
    files = [by_builder[builder]] if builder in by_builder else list(dict.fromkeys(by_builder.values()))
    # With `html_link_suffix`, the server is relied on to find a page under that ending too.
    file_suffix, link_suffix = (site.settings.get(key) for key in ("html_file_suffix", "html_link_suffix"))
    suffixes = [file_suffix if isinstance(file_suffix, str) else ".html", *strings(link_suffix)]
    return list(dict.fromkeys(each.removesuffix(".html") + suffix for suffix in suffixes for each in files))


def built_inventory(view: SiteView) -> Inventory | None:
    """The inventory of `--site`, where that is a build of this site."""
    if view.project.kind(BUILT_SITE) is None:
        return None
    tops = [BUILT_SITE, *(f"{BUILT_SITE}/{name}" for name in view.project.listing(BUILT_SITE))]
    return _own_inventory(view.project, view.site, view.pages(), tuple(f"{top}/{FILE_NAME}" for top in tops))


def committed_inventory(view: SiteView) -> Inventory | None:
    """The inventory of a build of this site that the repository holds. It may be out of date."""
    return _own_inventory(view.project, view.site, view.pages(), _committed_inventories(view.project))


@stored_query
def _committed_inventories(project: Project) -> tuple[str, ...]:
    return tuple(path for path in project.files() if path.endswith(FILE_NAME) and posixpath.basename(path) == FILE_NAME)


@query
def _own_inventory(project: Project, site: Site, pages: tuple[str, ...], paths: tuple[str, ...]) -> Inventory | None:
    """The first of some inventories that lists each of the site's pages, and so is neither old nor another site's."""
    for inventory in filter(None, (inventory_at(project, path) for path in paths if project.kind(path))):
        sources = (path for path in pages if site.has_page_suffix(path) and not is_excluded(site, path))
        if inventory.get("doc", frozenset()).issuperset(document_name(site, path) for path in sources):
            return inventory
    return None
