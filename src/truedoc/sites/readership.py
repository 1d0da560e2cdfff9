"""Whether people read a page of no known site on GitHub.

An unknown generator, a symbolic link, an include or a staging script may render any page elsewhere, with other markup,
paths and anchors. So GitHub's rules apply only where something shows that the page is read there. Where that is
only its links, the reader is inferred, and nothing is proved.
"""

from __future__ import annotations

import posixpath
import re
from typing import NamedTuple
from urllib.parse import unquote

from truedoc.context.role_signs.marks import is_for_agents
from truedoc.discovery.pages import page_at
from truedoc.discovery.sites import all_sites, folders_of_no_site
from truedoc.document.page import Page
from truedoc.findings.grounds import Grounds
from truedoc.generators.base.files import is_readme, linked_path
from truedoc.markup.documents import documents
from truedoc.queries.project import Project, ask_each, stored_query
from truedoc.sites.assembly import linked_pages
from truedoc.sites.overlays import overlay_of
from truedoc.sites.unknown_sites import has_generators_markup, unknown_generator
from truedoc.sites.unmodelled import unmodelled_site
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text import Unreadable
from truedoc.text.path_kinds import is_example
from truedoc.text.paths import FULL_URL, is_within

_CODE_SUFFIXES = (".py", ".sh", ".toml", ".c", ".cc", ".cpp", ".cu", ".h", ".go", ".rs")


class _Readership(NamedTuple):
    """With neither field, the page is certainly read on GitHub."""

    doubt: str | None = None
    sign: str | None = None
    """What suggests GitHub, where that is only inferred."""


def has_docs_site(project: Project) -> bool:
    """Whether the project publishes its docs with any generator, with or without an API reference."""
    has_own_site = any(not is_example(site.config) for site in all_sites(project))
    return has_own_site or unmodelled_site(project, "docs/index.md") is not None


def why_not_on_github(project: Project, path: str) -> str | None:
    """Why a page of no known site may be rendered by something else. None where GitHub's rules are to be applied.

    The answer suits a doubt about the namespace. It may read many pages, so ask only once there is a problem. A problem
    that rests on None must go through `with_inferred_reader`.
    """
    return _readership(project, path).doubt


def with_inferred_reader(project: Project, page: Page, grounds: Grounds) -> Grounds:
    """The grounds that GitHub's rules gave, with a doubt and its witness where only links suggest GitHub."""
    sign = _readership(project, page.path).sign if page.site is None else None
    if sign is None:
        return grounds
    return grounds.doubted("namespace", f"a site may also be built from `{page.path}`").witnessed("source", sign)


@stored_query
def _readership(project: Project, path: str) -> _Readership:
    if any(is_within(path, folder) for folder in folders_of_no_site(project)):
        return _Readership()
    if sign := unknown_generator(project, path):
        return _Readership(f"going by {sign}, a generator that truedoc doesn't know builds `{path}`")
    if gallery := _gallery_of(project, path):
        return _Readership(f"a site's build copies `{gallery}` into its own pages")
    if "/" in path and (links := linked_pages(project).get(path)):
        return _Readership(f"a site shows it as `{links[0]}`, which is a symbolic link to it")
    if module := _module_that_includes(project, path):
        return _Readership(f"the docstring of `{module}` includes it, so a reference such as pdoc's shows it")
    if _is_placed_for_github(path):
        return _Readership()
    if path.endswith(".ipynb") and not any(".ipynb" in site.suffixes for site in all_sites(project)):
        return _Readership()  # No site could show it, so it is opened where it lies.
    if overlay := overlay_of(project, path):
        return _Readership(f"a build may lay `{overlay.folder}` over `{overlay.site.root}`")
    if has_generators_markup(project, path):
        return _Readership(f"`{path}` has markup that only a site's generator reads")
    if _links_to_code(project, path):
        return _Readership(sign="it links to source files, as pages on GitHub do")
    if path in _reached_by_path(project):
        return _Readership(sign="links lead to it from a page that is read on GitHub")
    return _Readership(f"nothing shows that `{path}` is read on GitHub rather than built into a site")


def _gallery_of(project: Project, path: str) -> str | None:
    """The folder of examples whose reST, such as its header, Sphinx-Gallery moves into a site."""
    for site in all_sites(project) if path.endswith((".rst", ".txt")) else ():
        for stated in strings(mapping(site.settings, "sphinx_gallery_conf").get("examples_dirs")):
            folder = repository_path(site.root, stated)
            if folder and is_within(path, folder):
                return folder
    return None


def _module_that_includes(project: Project, path: str) -> str | None:
    """The `__init__.py` beside a page that has `.. include::` with its name."""
    folder, name = posixpath.split(path)
    module = f"{folder}/__init__.py"
    source = project.source(module) if folder and project.kind(module) == "file" else None
    directive = rf"(?m)\.\. include:: +(?:\./)?{re.escape(name)}\b"
    return module if source and re.search(directive, source.text) else None


def _is_placed_for_github(path: str) -> bool:
    """Whether it is a top-level file, a README, one of `.github`, or named in capitals as `DESIGN.md` is."""
    stem = posixpath.splitext(posixpath.basename(path))[0]
    is_named_for_it = stem.lower().startswith("readme") or (stem.isascii() and stem.isupper())
    return "/" not in path or path.startswith(".github/") or is_named_for_it


def _links_to_code(project: Project, path: str) -> bool:
    """Whether one of the page's relative links leads to a source file, which a site wouldn't serve."""
    return any(each.endswith(_CODE_SUFFIXES) for each in _linked_files(project, path))


@stored_query
def _reached_by_path(project: Project) -> frozenset[str]:
    """The pages that relative links lead to, in any number of steps, from those that are placed for GitHub.

    An agent opens any page by its path, so its instructions show nothing of where people read.
    """
    placed = (path for path in project.files() if path.endswith((".md", ".rst")) and _is_placed_for_github(path))
    reached: set[str] = set()
    fresh = [path for path in placed if not is_for_agents(path) and _is_plain_page(project, path)]
    while fresh:
        reached.update(fresh)
        linked = {each for files in ask_each(project, _linked_files, fresh).values() for each in files}
        fresh = sorted(path for path in linked - reached if _is_plain_page(project, path))
    return frozenset(reached)


def _is_plain_page(project: Project, path: str) -> bool:
    """Whether it is a page that no site, known or unknown, shows signs of building."""
    page = page_at(project, path)
    return page is not None and page.kind == "text" and page.site is None and not unknown_generator(project, path)


@stored_query
def _linked_files(project: Project, path: str) -> tuple[str, ...]:
    """The files that a page's relative links lead to on GitHub. A folder stands for the pages that it lists."""
    try:
        targets = [link.target.text for document in documents(project, path) for link in document.links]
    except (Unreadable, RecursionError):
        return ()
    written = {unquote(each.partition("#")[0]) for each in targets if not FULL_URL.match(each)} - {""}
    files: set[str] = set()
    for each in written:
        found = linked_path("", path, each)
        if found and project.kind(found) == "file":
            files.add(found)
        elif found and not any(map(is_readme, names := project.listing(found))):
            files.update(f"{found}/{name}" for name in names if name.endswith((".md", ".rst")))
    return tuple(sorted(files))
