"""Finds the folders of pages that a build lays over a site's own, as it does with translations."""

from __future__ import annotations

import posixpath
from typing import NamedTuple

from truedoc.discovery.sites import all_sites, site_at
from truedoc.document.page import Site
from truedoc.generators.base.files import files_under, is_readme
from truedoc.queries.project import Project, stored_query
from truedoc.text.paths import relative_to

_FEWEST_TWINS = 2
_LEAST_SHARE_OF_TWINS = 0.75


class Overlay(NamedTuple):
    """A folder whose pages have the same paths as a site's."""

    folder: str
    site: Site

    def original(self, path: str) -> str:
        """Where a file of the folder lands among the site's sources."""
        return posixpath.join(self.site.root, relative_to(path, self.folder))


def overlay_of(project: Project, path: str) -> Overlay | None:
    """The folder above a page of no known site that mirrors a site, as `lang/nl/pages` may mirror `docs`."""
    folder = posixpath.dirname(path)
    while folder:
        if root := _mirrored_root(project, folder):
            return Overlay(folder, site_at(project, root))
        folder = posixpath.dirname(folder)
    return None


@stored_query
def _mirrored_root(project: Project, folder: str) -> str | None:
    """The root of the site that has a twin for most pages in this folder."""
    for site in all_sites(project):
        if not site.root or site.holds(folder):
            continue
        overlay, suffixes = Overlay(folder, site), tuple(site.suffixes)
        pages = [path for path in files_under(project, folder) if path.endswith(suffixes) and not is_readme(path)]
        twins = sum(project.kind(overlay.original(path)) == "file" for path in pages)
        if twins >= max(_FEWEST_TWINS, _LEAST_SHARE_OF_TWINS * len(pages)):
            return site.root
    return None
