"""Finds each site by its settings file."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from dataclasses import replace

from truedoc.config.schema import NO_SITE, SiteOverride
from truedoc.discovery.foreign import is_foreign
from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.generators.base.hosting import hosting_file
from truedoc.generators.catalogue import all_generators, generator_of
from truedoc.queries.project import Project, stored_query, text_of
from truedoc.syntax.settings_errors import refusal_of
from truedoc.syntax.values import repository_path


@stored_query
def all_sites(project: Project) -> tuple[Site, ...]:
    """Every documentation site in the repository."""
    by_root: dict[str, Site] = {}
    for site in _detected(project):
        rival = by_root.get(site.root)
        if rival is None or _standing(project, site) > _standing(project, rival):
            by_root[site.root] = site
    # Settings under an unusual name are mostly a variant or a part of the usual ones, so they yield to those.
    for generator in all_generators().values():
        for site in generator.detect_by_content(project):
            if not is_foreign(project, site.config):
                by_root.setdefault(site.root, site)
    for site in list(by_root.values()):
        by_root = {each.root: each for each in generator_of(site).translations(project, site)} | by_root
    for override in project.config.sites:
        root = repository_path("", override.root) or ""
        detected = by_root.pop(root, None)
        if stated := _stated(project, override, root, detected):
            by_root = {folder: site for folder, site in by_root.items() if site.config != stated.config}
            by_root[root] = stated
    return tuple(_opened_if_unreadable(project, by_root[root]) for root in sorted(by_root))


def _opened_if_unreadable(project: Project, site: Site) -> Site:
    """The site, with all its settings taken as computed if one of its files is reported as unreadable."""
    paths = (path for path in generator_of(site).settings_files(project, site) if project.kind(path) == "file")
    if ALL_SETTINGS in site.dynamic or not any(refusal_of(project, path) for path in paths):
        return site
    return replace(site, dynamic=site.dynamic | {ALL_SETTINGS})


def site_at(project: Project, root: str) -> Site:
    """The site with this root. It lets a stored query, whose arguments are strings, be about a site."""
    return next(site for site in all_sites(project) if site.root == root)


def is_built(site: Site, path: str) -> bool:
    """Whether a file becomes a page of its own."""
    return site.has_page_suffix(path) and site.holds(path) and not generator_of(site).is_excluded(site, path)


def folders_of_no_site(project: Project) -> list[str]:
    """The folders whose pages are only read in the repository, going by the `sites` setting."""
    return [repository_path("", stated.root) or "" for stated in project.config.sites if stated.generator == NO_SITE]


def _detected(project: Project) -> Iterator[Site]:
    generators = all_generators().values()
    endings = tuple(name for generator in generators for name in generator.detected_by)
    for path in project.files():
        if not path.endswith(endings) or is_foreign(project, path):
            continue
        for generator in generators:
            if posixpath.basename(path) in generator.detected_by and (site := generator.detect(project, path)):
                yield site


def _standing(project: Project, site: Site) -> tuple[bool, bool, bool, int]:
    """A site's rank among those that claim one folder. After a move to another generator, both files may be there."""
    generator = generator_of(site)
    hosting = text_of(project, hosting_file(project))
    is_hosted = site.config in hosting or f"{generator.name} build" in hosting
    return is_hosted, not generator.yields_to_others, generator.outranks_others, len(site.settings)


def _stated(project: Project, override: SiteOverride, root: str, detected: Site | None) -> Site | None:
    """The site that an entry of the `sites` setting asks for. None where it says that the folder has none."""
    if override.generator == NO_SITE:
        return None
    generator = all_generators()[override.generator]
    if detected and _is_meant(override, detected):
        site = detected
    else:
        folders = (root, posixpath.dirname(root))
        nearby = [posixpath.join(folder, name) for folder in folders for name in generator.config_names]
        config = repository_path("", override.config or "") or next(filter(project.kind, nearby), nearby[0])
        site = generator.read_site(project, config)
    return replace(site, root=root, url=override.url or site.url)


def _is_meant(override: SiteOverride, detected: Site) -> bool:
    """Whether an entry of the `sites` setting means the site that was detected, so that its settings are kept.

    It does if it names that generator and no other file. It may also name a generator that the detected one builds on,
    as MkDocs for a `zensical.toml`, which MkDocs itself couldn't read.
    """
    stated, found = all_generators()[override.generator], generator_of(detected)
    if found is stated:
        return override.config is None
    is_heir = isinstance(found, type(stated)) and posixpath.basename(detected.config) not in stated.config_names
    return is_heir and override.config in {None, detected.config}
