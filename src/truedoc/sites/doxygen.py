"""What Doxygen adds to a Markdown page that it renders, such as a README that is its main page."""

from __future__ import annotations

import posixpath
import re

from truedoc.discovery.file_names import paths_ending
from truedoc.queries.project import Project, stored_query, text_of
from truedoc.text.regex import regex

_SETTINGS = regex(r"(?i)(?:^|/)doxyfile[\w.-]*$|\.doxy(?:file|gen)?(?:\.in)?$|(?:^|/)doxygen\.c(?:fg|onf)(?:\.in)?$")
_MAIN_PAGE = regex(r"""(?m)^[ \t]*+USE_MDFILE_AS_MAINPAGE[ \t]*+=[ \t]*+"?+(?:[^\s"]*/)?([^\s"/]++)""")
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
    """Whether the page has Doxygen's commands, or a file of its name is the main page."""
    return posixpath.basename(path) in _main_pages(project) or _COMMAND.search(text_of(project, path)) is not None


@stored_query
def _main_pages(project: Project) -> frozenset[str]:
    settings = filter(_SETTINGS.search, project.files())
    return frozenset(name for path in settings for name in _MAIN_PAGE.findall(text_of(project, path)))


@stored_query
def _is_declared(project: Project, name: str) -> bool:
    """Whether a page gives a heading or an anchor this label, or a source file has it as a word."""
    word = re.compile(rf"\b{re.escape(name)}\b")
    label = re.compile(rf"(?:\{{#|[@\\](?:anchor|page|(?:sub)*section) ){re.escape(name)}\b")
    sources = (path for path in project.files() if path.endswith(_SOURCES))
    return any((label if path.endswith(".md") else word).search(text_of(project, path)) for path in sources)
