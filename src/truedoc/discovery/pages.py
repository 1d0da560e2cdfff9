"""How each file is read: as which kind of docs, in which markup, for which site."""

from __future__ import annotations

import posixpath

from truedoc.config.patterns import matches
from truedoc.discovery.past import is_history
from truedoc.discovery.sites import all_sites, folders_of_no_site
from truedoc.document.languages import script_language
from truedoc.document.page import Dialect, Page, Site
from truedoc.generators.catalogue import generator_of
from truedoc.packaging.packages import module_name
from truedoc.queries.project import Project, query
from truedoc.text.path_kinds import is_example
from truedoc.text.paths import is_within

_STANDALONE: dict[str, Dialect] = {
    ".md": "github",
    ".markdown": "github",
    ".mdc": "github",
    ".mdx": "mdx",
    ".qmd": "quarto",
    ".rst": "rst",
    ".ipynb": "github",
}
_AGENT_FILES = frozenset({"llms.txt", ".cursorrules", ".windsurfrules", ".clinerules"})
"""Markdown that coding agents read as it is, whatever site lies around it."""


@query
def page_at(project: Project, path: str) -> Page | None:
    """How a file is read, also one that isn't checked. None where it is no kind of docs.

    A script counts here only if `example-scripts` names it. The other examples are checked, but document nothing.
    """
    if module := _module(project, path):
        return module
    if script_language(path):
        return Page(path, "script", "plain") if matches(project.config.example_scripts, path) else None
    if posixpath.basename(path) in _AGENT_FILES:
        return Page(path, "text", "github")
    standalone = _STANDALONE.get(posixpath.splitext(path)[1].lower())
    if standalone is None and not path.endswith(_site_suffixes(project)):
        return None
    site, dialect = _renderer(project, path)
    if site is None:
        site = next((each for each in all_sites(project) if generator_of(each).adopts(project, each, path)), None)
    dialect = dialect or standalone
    if dialect is None:
        return None
    return Page(path, "notebook" if path.endswith(".ipynb") else "text", dialect, site, is_history(project, path))


@query
def _site_suffixes(project: Project) -> tuple[str, ...]:
    return tuple(suffix for site in all_sites(project) for suffix in site.suffixes)


@query
def _folders(project: Project) -> tuple[tuple[str, Site | None], ...]:
    """Each folder of pages with its site, the deepest first."""
    owners: list[tuple[str, Site | None]] = [(folder, None) for folder in folders_of_no_site(project)]
    owners += [(folder, site) for site in all_sites(project) for folder in (site.root, *site.folders)]
    return tuple(sorted(owners, key=lambda owner: -len(owner[0])))


def _renderer(project: Project, path: str) -> tuple[Site | None, Dialect | None]:
    """The innermost site that renders a file, with the markup in which it does. Both are None where no site does."""
    for folder, site in _folders(project):
        if not is_within(path, folder):
            continue
        if site is None:
            break
        if dialect := generator_of(site).dialect_of(project, site, path):
            return site, dialect
    return None, None


def _module(project: Project, path: str) -> Page | None:
    """How a module's docstrings are read. None where the file is no module of the project."""
    if module_name(project, path) is None:
        return None
    with_api = [
        site for site in all_sites(project) if site.docstrings and (is_example(path) or not is_example(site.config))
    ]
    site = max(with_api, key=lambda site: _closeness(site, path), default=None)
    dialect = site.docstrings if site and site.docstrings else "plain"
    match project.config.docstring_markup:
        case "none":
            dialect = "plain"
        case "rst":
            dialect = "rst"
        case "markdown" if dialect in {"plain", "rst"}:
            dialect = generator_of(site).markdown_docstrings if site else "github"
    return Page(path, "module", dialect, site)


def _closeness(site: Site, path: str) -> tuple[int, bool, int]:
    """How well a site fits a module: in a monorepo the one beside it ranks highest, then the English one."""
    shared = posixpath.commonprefix([site.config, path]).count("/")
    return shared, "en" in site.root.split("/"), -site.config.count("/")
