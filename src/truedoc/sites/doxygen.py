"""What Doxygen adds to a Markdown page that it renders, such as a README that is its main page."""

from __future__ import annotations

import posixpath

from truedoc.discovery.file_names import paths_ending
from truedoc.generators.base.files import is_readme
from truedoc.queries.project import Project, query, stored_query, text_of
from truedoc.text.paths import folders_above
from truedoc.text.regex import regex

_SETTINGS = regex(r"(?i)(?:^|/)doxyfile[\w.-]*$|\.doxy(?:file|gen)?(?:\.in)?$|(?:^|/)doxygen\.c(?:fg|onf)(?:\.in)?$")
_MAIN_PAGE = regex(r"""(?m)^[ \t]*+USE_MDFILE_AS_MAINPAGE[ \t]*+=[ \t]*+"?+([^\s"]++)""")
_UNKNOWN_START = regex(r"^(?:.*[@)}.]/)?")
"""Up to the last variable or `..` of a path: `@PROJECT_SOURCE_DIR@/`, `$(TOP)/../`."""
_LABEL = regex(r"(?:\{#|[@\\](?:anchor|page|(?:sub)*section) )([\w-]+)")
_WORD = regex(r"\w+")
_COMMAND = regex(r"(?m)\{#mainpage\}|^[@\\](?:mainpage|tableofcontents)\b|\]\([@\\](?:ref|subpage) ")
_SOURCES = (".md", ".dox", ".h", ".hh", ".hpp", ".c", ".cc", ".cpp", ".py")


def why_doxygen_may_serve(project: Project, host: str, path: str) -> str | None:
    """Why a link's missing file may be a page that Doxygen writes, or an image that it finds by name."""
    if path.endswith(".md") or not _is_rendered(project, host):
        return None
    if path.endswith(".html") or paths_ending(project, posixpath.basename(path)):
        return "Doxygen renders this page, and may write or copy the target"
    return None


def why_doxygen_may_know(project: Project, path: str, fragment: str) -> str | None:
    """Why a fragment that is no heading's slug may be a label or symbol, which Doxygen finds in any of its inputs."""
    if not _is_rendered(project, path):
        return None
    is_known = fragment.startswith("autotoc_md") or _is_declared(project, fragment.rpartition("::")[2])
    return "Doxygen renders this page, and may know that label or symbol" if is_known else None


@stored_query
def _is_rendered(project: Project, path: str) -> bool:
    """Whether the page has Doxygen's commands, or is the main page."""
    return path in _main_pages(project) or _COMMAND.search(text_of(project, path)) is not None


@stored_query
def _main_pages(project: Project) -> frozenset[str]:
    """Each path that a main page may have. Doxygen finds it among its inputs, so any file of that name may be it.

    Many folders have a README, so that one must lie at its path from the folder of the settings, or from one above.
    """
    pages = set()
    for settings in filter(_SETTINGS.search, project.files()):
        for stated in _MAIN_PAGE.findall(text_of(project, settings)):
            path = _UNKNOWN_START.sub("", stated)
            homes = folders_above(posixpath.dirname(settings))
            for page in paths_ending(project, posixpath.basename(path)):
                is_at_path = path.endswith(f"/{page}") or any(posixpath.join(home, path) == page for home in homes)
                if is_at_path or not is_readme(page):
                    pages.add(page)
    return frozenset(pages)


@stored_query
def _is_declared(project: Project, name: str) -> bool:
    return name in _declared_names(project)


@query
def _declared_names(project: Project) -> frozenset[str]:
    """The labels that pages give to headings and anchors, and the words of source files."""
    names: set[str] = set()
    for path in project.files():
        if path.endswith(_SOURCES):
            text = text_of(project, path)
            names.update(_LABEL.findall(text), () if path.endswith(".md") else _WORD.findall(text))
    return frozenset(names)
