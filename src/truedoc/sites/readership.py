"""Whether people read a page of no known site on GitHub.

An unknown generator, a symbolic link, an include or a staging script may render any page elsewhere, with other markup,
paths and anchors. So GitHub's rules apply only where something shows that the page is read there.
"""

from __future__ import annotations

import posixpath
from urllib.parse import unquote

from truedoc.discovery.pages import page_at
from truedoc.discovery.sites import all_sites, folders_of_no_site
from truedoc.generators.base.files import is_readme
from truedoc.markup.documents import documents
from truedoc.queries.project import Project, ask_each, stored_query
from truedoc.sites.overlays import overlay_of
from truedoc.sites.unknown_sites import unknown_generator
from truedoc.syntax.values import repository_path
from truedoc.text import Unreadable
from truedoc.text.paths import FULL_URL, is_within

_CODE_SUFFIXES = (".py", ".sh", ".toml", ".c", ".cc", ".cpp", ".cu", ".h", ".go", ".rs")


@stored_query
def why_not_on_github(project: Project, path: str) -> str | None:
    """Why a page of no known site may be rendered by something else. None where it is read as GitHub shows it.

    The answer suits a doubt about the namespace. It may read many pages, so ask only once there is a problem.
    """
    if any(is_within(path, folder) for folder in folders_of_no_site(project)):
        return None
    if sign := unknown_generator(project, path):
        return f"going by {sign}, a generator that truedoc doesn't know builds `{path}`"
    if _is_placed_for_github(path):
        return None
    if path.endswith(".ipynb") and not any(".ipynb" in site.suffixes for site in all_sites(project)):
        return None  # No site could show it, so it is opened where it lies.
    if overlay := overlay_of(project, path):
        return f"a build may lay `{overlay.folder}` over `{overlay.site.root}`"
    if _links_to_code(project, path) or path in _reached_by_path(project):
        return None
    return f"nothing shows that `{path}` is read on GitHub rather than built into a site"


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
    """The pages that relative links lead to, in any number of steps, from those that are placed for GitHub."""
    placed = (path for path in project.files() if path.endswith((".md", ".rst")) and _is_placed_for_github(path))
    reached: set[str] = set()
    fresh = [path for path in placed if _is_plain_page(project, path)]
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
        found = repository_path("" if each.startswith("/") else posixpath.dirname(path), each.lstrip("/"))
        if found and project.kind(found) == "file":
            files.add(found)
        elif found and not any(map(is_readme, names := project.listing(found))):
            files.update(f"{found}/{name}" for name in names if name.endswith((".md", ".rst")))
    return tuple(sorted(files))
