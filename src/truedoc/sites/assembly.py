"""Which pages a site builds, and which files go into each of them."""

from __future__ import annotations

import posixpath

from truedoc.context.role_signs.marks import is_for_agents
from truedoc.discovery.pages import page_at
from truedoc.discovery.sites import all_sites, is_built, site_at
from truedoc.document.defined import Definitions
from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.generators.base.files import files_under, is_readme
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, ask_each, query, stored_query, text_of
from truedoc.sites.include_paths import snippet_path
from truedoc.sites.openness import why_open
from truedoc.sites.targets import definitions, may_include, scan_definitions, with_included
from truedoc.syntax.values import repository_path, strings
from truedoc.text.paths import is_within


@query
def site_pages(project: Project, site: Site) -> tuple[str, ...]:
    """The pages in the site's folders, also those that it only includes."""
    suffixes = (*site.suffixes, ".rst")
    paths = {path for folder in (site.root, *site.folders) for path in files_under(project, folder)}
    pages = (page_at(project, path) for path in sorted(paths) if path.endswith(suffixes))
    return tuple(page.path for page in pages if page and page.site and page.site.config == site.config)


@query
def site_definitions(project: Project, site: Site) -> dict[str, Definitions]:
    """The definitions of each of a site's pages. Use it inside a stored query, or any edit to the site is felt."""
    return ask_each(project, definitions, site_pages(project, site))


def is_note_on_folder(project: Project, site: Site, path: str) -> bool:
    """Whether it is a README or an agent's instructions, beside an index page that doesn't name it.

    Such a file is read in the repository, even if it is built.
    """
    folder, name = posixpath.split(path)
    is_for_agents_only = is_for_agents(path) and name not in text_of(project, site.config)
    if not is_readme(path) and not is_for_agents_only:
        return False
    indexes = filter(None, (project.source(posixpath.join(folder, f"index{suffix}")) for suffix in site.suffixes))
    mentions = [posixpath.splitext(name)[0] in index.text for index in indexes]
    return bool(mentions) and not any(mentions)


def built_pages(project: Project, site: Site) -> list[str]:
    """The files that become pages of their own."""
    return [path for path in site_pages(project, site) if is_built(site, path)]


@query
def assembled(project: Project, path: str) -> tuple[Definitions, ...]:
    """The definitions of a page, of all that it includes, and of what its site adds to every page."""
    page = page_at(project, path)
    site = page.site if page else None
    reached = with_included(project, [path, *(_appended_files(project, site) if site else ())])
    parts = tuple(definitions(project, each) for each in reached)
    return (*parts, _shared_definitions(project, site)) if site else parts


def _appended_files(project: Project, site: Site) -> list[str]:
    """The files that PyMdown's snippets add to the end of every page."""
    names = strings(site.extensions.get("pymdownx.snippets", {}).get("auto_append"))
    return [path for name in names if (path := snippet_path(project, site, name))]


@query
def _shared_definitions(project: Project, site: Site) -> Definitions:
    return scan_definitions(generator_of(site).shared_markup(site), site.config)


@stored_query
def linked_pages(project: Project) -> dict[str, list[str]]:
    """Each file that a site shows through a symbolic link, with those links."""
    links: dict[str, list[str]] = {}
    for site in all_sites(project):
        for path in site_pages(project, site):
            real = project.real_path(path)
            if real and real != path:
                links.setdefault(real, []).append(path)
    return links


@stored_query
def _includers(project: Project) -> dict[str, list[str]]:
    """Each file that is included, with the pages of any site that include it directly."""
    includers: dict[str, list[str]] = {}
    for site in all_sites(project):
        pages = [path for path in site_pages(project, site) if may_include(project, path)]
        for path, defined in ask_each(project, definitions, pages).items():
            for included in defined.includes:
                includers.setdefault(included, []).append(path)
    for path, links in linked_pages(project).items():
        includers.setdefault(path, []).extend(links)
    return includers


def including_pages(project: Project, path: str) -> list[str]:
    """The pages that include a file or are symbolic links to it, directly or not.

    Its links and references are read as theirs.
    """
    if is_readme(path) and "/" not in path:
        return []  # Its first readers see it by itself.
    reached = [path]
    for each in reached:
        reached += [includer for includer in _includers(project).get(each, ()) if includer not in reached]
    return reached[1:]


def has_api_entries(project: Project, site: Site) -> bool:
    """Whether any of the site's pages has an API entry. If none has, truedoc can't tell what its reference shows."""
    return bool(_pages_with_entries(project, site.root))


def rendering_pages(project: Project, site: Site, module: str, qualname: str) -> list[str]:
    """The pages that may show a docstring, the likeliest first."""
    pages = _pages_with_entries(project, site.root)
    return sorted(pages, key=lambda path: not names_object(project, path, module, qualname))


def docstring_hosts(project: Project, site: Site, module: str, qualname: str, target: str) -> list[str]:
    """One page of each folder from which a docstring's relative target may be read, the likeliest first.

    A page that the build writes has a made-up name. Empty where no page is known to show the docstring.
    """
    pages = rendering_pages(project, site, module, qualname)
    naming = [page for page in pages if names_object(project, page, module, qualname)]
    if not naming:
        return []
    stated = ((posixpath.dirname(page), each) for page in naming for each in definitions(project, page).stub_folders)
    written = [folder for beside, each in stated if (folder := repository_path(beside, each)) is not None]
    guessed = []
    if written or why_open(project, site, "pages"):
        # Templates and add-ons choose their own folders, which may be just as deep as the target climbs.
        guessed.append(posixpath.join(site.root, *["generated"] * target.split("/").count("..")))
    name = "generated" + posixpath.splitext(naming[0])[1]
    stubs, others = ([posixpath.join(folder, name) for folder in folders] for folders in (written, guessed))
    by_folder: dict[str, str] = {}
    for host in (*stubs, *pages, *others):
        by_folder.setdefault(posixpath.dirname(host), host)
    return list(by_folder.values())


@stored_query
def _pages_with_entries(project: Project, root: str) -> list[str]:
    return [path for path, each in site_definitions(project, site_at(project, root)).items() if each.api_targets]


def names_object(project: Project, page: str, module: str, qualname: str) -> bool:
    """Whether one of a page's API entries is for an object, or for what holds it."""
    name = qualname.partition(".")[0]
    targets = definitions(project, page).api_targets
    return any(f"{module}.{qualname}.".startswith(f"{each}.") or name in each.split(".")[-2:] for each in targets)


def is_left_out(project: Project, document: Document) -> bool:
    """Whether a page lies in its site's folder, but is neither built nor included."""
    site, path = document.page.site, document.path
    if site is None or document.owner:
        return False
    return is_within(path, site.root) and not is_built(site, path) and not including_pages(project, path)
