"""Which pages a site builds, and which files go into each of them."""

from __future__ import annotations

import posixpath
from bisect import bisect_left

from truedoc.config.patterns import verdict
from truedoc.discovery.pages import page_at
from truedoc.discovery.sites import all_sites
from truedoc.document.page import Site
from truedoc.queries.project import Project, ask_each, query, stored_query
from truedoc.sites.include_paths import snippet_path
from truedoc.sites.targets import Definitions, definitions, may_include, scan_definitions, with_included
from truedoc.syntax.values import strings
from truedoc.text.paths import is_within, matches_glob, relative_to


def files_under(project: Project, folder: str) -> tuple[str, ...]:
    files = project.files()
    # `0` is the character after `/`.
    return files[bisect_left(files, f"{folder}/") : bisect_left(files, f"{folder}0")] if folder else files


def site_at(project: Project, root: str) -> Site:
    """For a stored query, whose arguments are strings. Storing a site-wide answer keeps most edits from spreading."""
    return next(site for site in all_sites(project) if site.root == root)


@query
def site_pages(project: Project, site: Site) -> tuple[str, ...]:
    """The pages in the site's folders, also those that it only includes."""
    suffixes = (*site.suffixes, ".rst")
    paths = {path for folder in (site.root, *site.folders) for path in files_under(project, folder)}
    pages = (page_at(project, path) for path in sorted(paths) if path.endswith(suffixes))
    return tuple(page.path for page in pages if page and page.site and page.site.config == site.config)


@query
def site_definitions(project: Project, site: Site) -> dict[str, Definitions]:
    """Those of each page. Use it inside a stored query, or any edit to the site is felt."""
    return ask_each(project, definitions, site_pages(project, site))


def is_excluded(site: Site, path: str) -> bool:
    """Whether the site's settings keep a file of its folder out of the build."""
    inner = relative_to(path, site.root)
    if site.generator != "mkdocs":
        return matches_glob(site.excluded, inner)
    globs = tuple(glob.replace("*", "**") for glob in strings(site.extensions.get("exclude", {}).get("glob")))
    return bool(verdict(site.excluded, inner)) or matches_glob(globs, inner)


def is_built(site: Site, path: str) -> bool:
    return is_within(path, site.root) and path.endswith(tuple(site.suffixes)) and not is_excluded(site, path)


@query
def assembled(project: Project, path: str) -> tuple[Definitions, ...]:
    """The definitions of a page, of all that it includes, and of what its site adds to every page."""
    page = page_at(project, path)
    site = page.site if page else None
    reached = with_included(project, [path, *(_appended_files(project, site) if site else ())])
    parts = tuple(definitions(project, each) for each in reached)
    return (*parts, shared_definitions(project, site)) if site and site.generator == "sphinx" else parts


def _appended_files(project: Project, site: Site) -> list[str]:
    names = strings(site.extensions.get("pymdownx.snippets", {}).get("auto_append"))
    return [path for name in names if (path := snippet_path(project, site, name))]


@query
def shared_definitions(project: Project, site: Site) -> Definitions:
    """What `rst_prolog` and `rst_epilog` define."""
    settings = ("rst_prolog", "rst_epilog")
    return scan_definitions(
        "\n".join(text for key in settings for text in strings(site.settings.get(key))), site.config
    )


@stored_query
def _includers(project: Project) -> dict[str, list[str]]:
    includers: dict[str, list[str]] = {}
    for site in all_sites(project):
        pages = [path for path in site_pages(project, site) if may_include(project, path)]
        for path, defined in ask_each(project, definitions, pages).items():
            for included in defined.includes:
                includers.setdefault(included, []).append(path)
    return includers


def including_pages(project: Project, path: str) -> list[str]:
    """The pages that pull a file in, directly or not. Its links and references are read as theirs."""
    if posixpath.basename(path).lower().startswith("readme.") and "/" not in path:
        return []  # Its first readers see it by itself.
    reached = [path]
    for each in reached:
        reached += [includer for includer in _includers(project).get(each, ()) if includer not in reached]
    return reached[1:]


def rendering_pages(project: Project, site: Site, module: str, qualname: str) -> list[str]:
    """The pages that may show a docstring, the likeliest first."""
    pages = _pages_with_entries(project, site.root)
    return sorted(pages, key=lambda path: not names_object(project, path, module, qualname))


@stored_query
def _pages_with_entries(project: Project, root: str) -> list[str]:
    return [path for path, each in site_definitions(project, site_at(project, root)).items() if each.api_targets]


def names_object(project: Project, page: str, module: str, qualname: str) -> bool:
    """Whether one of a page's API entries is for an object, or for what holds it."""
    name = qualname.partition(".")[0]
    targets = definitions(project, page).api_targets
    return any(f"{module}.{qualname}.".startswith(f"{each}.") or name in each.split(".")[-2:] for each in targets)
