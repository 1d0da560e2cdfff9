"""Gives a generator what is read from its site's pages, which it can't import."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from truedoc.document.defined import Definitions
from truedoc.document.page import Site
from truedoc.evidence.lookup import Lookup, Missing, Unknown
from truedoc.generators.base.model import SiteNames
from truedoc.generators.base.view import Answer, SiteView
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project
from truedoc.sites.absent import absent_file
from truedoc.sites.assembly import assembled, site_pages
from truedoc.sites.destinations import follow, in_repository, on_site
from truedoc.sites.labels import labels_outside_pages, site_labels, stub_folders, why_labels_unseen
from truedoc.sites.routes import find_route, site_routes
from truedoc.sites.stated_paths import find_entry, find_stated
from truedoc.sites.targets import routing_of
from truedoc.sites.tooling import why_absent


def view_of(project: Project, site: Site) -> SiteView:
    return _View(project, site)


def site_names(project: Project, site: Site | None) -> SiteNames | None:
    """The lookups for a site's labels and documents. None without a site, or where its generator has no such names."""
    return generator_of(site).site_names(_View(project, site)) if site else None


class _View(NamedTuple):
    """It remembers nothing, so each answer is recorded against the query that asks for it."""

    project: Project
    site: Site

    def pages(self) -> tuple[str, ...]:
        return site_pages(self.project, self.site)

    def assembled(self, path: str) -> tuple[Definitions, ...]:
        return assembled(self.project, path)

    def front_matter(self, path: str) -> dict[str, Any]:
        return routing_of(self.project, path)

    def files_of(self, path: str) -> list[str]:
        return [path, *(included for part in self.assembled(path) for included in part.includes)]

    def labels(self) -> dict[str, str]:
        return site_labels(self.project, self.site)

    def why_labels_unseen(self) -> str | None:
        return why_labels_unseen(self.project, self.site.root)

    def labels_outside_pages(self) -> dict[str, str]:
        return labels_outside_pages(self.project)

    def stub_folders(self) -> dict[str, tuple[str, ...]]:
        return stub_folders(self.project, self.site.root)

    def routes(self) -> dict[str, str]:
        return site_routes(self.project, self.site)

    def serves(self, url: str) -> bool:
        return find_route(self.project, self.site, url) is not None

    def at_url(self, url: str, fragment: str = "") -> Answer:
        return on_site(self, url, fragment)

    def at_path(self, path: str | None, fragment: str = "") -> Answer:
        return in_repository(self.project, self.site, path, fragment)

    def follow(self, host: str, href: str, fragment: str) -> Answer:
        return follow(self, host, href, fragment)

    def absent_file(self, path: str) -> Missing | Unknown:
        return absent_file(self.project, self.site, path)

    def may_supply(self, path: str) -> bool:
        return why_absent(self.project, self.site, path) is not None

    def find_entry(self, entry: str, suffixes: Sequence[str] = ("",)) -> Lookup[str]:
        return find_entry(self.project, self.site, entry, suffixes)

    def find_stated(self, folders: Sequence[str], value: str, *, before_build: bool = False) -> Lookup[str]:
        return find_stated(self.project, None if before_build else self.site, folders, value)
