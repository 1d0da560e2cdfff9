"""Finds each site by its settings file."""

from __future__ import annotations

import posixpath
from collections.abc import Callable
from dataclasses import replace

from truedoc.config.schema import SiteOverride
from truedoc.discovery.foreign import is_foreign
from truedoc.discovery.mkdocs import mkdocs_site
from truedoc.discovery.others import doc_builder_site, docusaurus_site, jekyll_site, quarto_site
from truedoc.discovery.sphinx import is_sphinx_config, jupyter_book_site, sphinx_site
from truedoc.document.page import Generator, Site
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.values import repository_path
from truedoc.text.regex import regex

_CONFIG_NAMES: dict[Generator, tuple[str, ...]] = {
    "sphinx": ("conf.py",),
    "mkdocs": ("mkdocs.yml", "mkdocs.yaml", "properdocs.yml", "properdocs.yaml", "zensical.toml"),
    "jekyll": ("_config.yml", "_config.yaml"),
    "docusaurus": tuple(f"docusaurus.config.{suffix}" for suffix in ("js", "ts", "mjs", "cjs", "mts")),
    "quarto": ("_quarto.yml", "_quarto.yaml"),
    "doc-builder": ("_toctree.yml",),
}
_LANGUAGE = regex(r"[a-z]{2}(?:[-_][a-zA-Z]{2,4})?")
_GENERATORS = {name: generator for generator, names in _CONFIG_NAMES.items() for name in names}
_READERS: dict[Generator, Callable[[Project, str], Site]] = {
    "sphinx": sphinx_site,
    "mkdocs": mkdocs_site,
    "jekyll": jekyll_site,
    "docusaurus": docusaurus_site,
    "quarto": quarto_site,
    "doc-builder": doc_builder_site,
}


@stored_query
def all_sites(project: Project) -> tuple[Site, ...]:
    """Every documentation site in the repository."""
    endings = tuple(_GENERATORS)
    by_root: dict[str, Site] = {}
    for path in project.files():
        if path.endswith(endings) and (site := _detected(project, path)):
            rival = by_root.get(site.root)
            if rival is None or _standing(project, site) > _standing(project, rival):
                by_root[site.root] = site
    for site in list(by_root.values()):
        by_root = {each.root: each for each in _translations(project, site)} | by_root
    for override in project.config.sites:
        root = repository_path("", override.root) or ""
        detected = by_root.pop(root, None)
        if stated := _stated(project, override, root, detected):
            by_root = {folder: site for folder, site in by_root.items() if site.config != stated.config}
            by_root[root] = stated
    return tuple(by_root[root] for root in sorted(by_root))


def _detected(project: Project, path: str) -> Site | None:
    folder, name = posixpath.split(path)
    generator = _GENERATORS.get(name)
    if generator is None or is_foreign(project, path):
        return None
    if generator == "sphinx" and not is_sphinx_config(project, path):
        return None
    if generator == "jekyll" and "_toc.yml" in project.listing(folder):
        return jupyter_book_site(project, path)
    return _READERS[generator](project, path)


def _translations(project: Project, site: Site) -> list[Site]:
    """The folders beside an MkDocs site's `en`, which a script builds with the same settings."""
    above, english, below = f"/{site.root}/".partition("/en/")
    if site.generator != "mkdocs" or not english:
        return []
    languages = filter(_LANGUAGE.fullmatch, project.listing(above[1:]))
    roots = filter(project.kind, (f"{above}/{language}/{below}".strip("/") for language in languages))
    return [replace(site, root=root, locations={}, strings={}, docstrings=None, url=None) for root in roots]


def _standing(project: Project, site: Site) -> tuple[bool, bool, int]:
    """Decides between two settings files for one folder, as a move to another generator leaves behind."""
    hosting = project.source(".readthedocs.yaml") or project.source(".readthedocs.yml")
    is_hosted = hosting is not None and (site.config in hosting.text or f"{site.generator} build" in hosting.text)
    return is_hosted, site.generator != "jekyll", len(site.settings)


def _stated(project: Project, override: SiteOverride, root: str, detected: Site | None) -> Site | None:
    if override.generator == "github":
        return None
    if override.config is None and detected and detected.generator == override.generator:
        site = detected
    else:
        names = _CONFIG_NAMES[override.generator]
        nearby = [posixpath.join(folder, name) for folder in (root, posixpath.dirname(root)) for name in names]
        config = repository_path("", override.config or "") or next(filter(project.kind, nearby), nearby[0])
        site = _READERS[override.generator](project, config)
    return replace(site, root=root, url=override.url or site.url)
