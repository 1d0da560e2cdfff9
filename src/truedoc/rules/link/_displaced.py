"""What shows that a page's relative links are written for another place than where it lies."""

from __future__ import annotations

import posixpath

from truedoc.changes.note_homes import holds_fragments, note_homes
from truedoc.context.lexicon.roles import SCAFFOLD_FOLDER
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing
from truedoc.findings.grounds import Grounds
from truedoc.generators.base.files import is_readme
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, query
from truedoc.sites.links import resolve_link
from truedoc.text.paths import FULL_URL, is_within, split_target

_FEWEST_STRAYS = 3
"""So many different files must be missing before the page, rather than each link, is taken to be out of place."""
_HOMES_OF_OWN_PAGES = (".github/", "doc/", "docs/")


def with_displacement(project: Project, document: Document, grounds: Grounds) -> Grounds:
    """The grounds of a relative link that leads nowhere, doubted where its page may be read in another folder."""
    path = document.path
    if document.page.site or document.owner or "/" not in path:
        return grounds
    if reason := _why_gathered(project, path) or _why_a_scaffold(project, path):
        return grounds.doubted("context", reason)
    may_head_a_copy = is_readme(posixpath.basename(path)) and not path.startswith(_HOMES_OF_OWN_PAGES)
    if not may_head_a_copy or not _has_only_strays(project, document):
        return grounds
    reason = "none of the README's relative links holds, so it may have come with a trimmed copy of another project"
    return grounds.doubted("namespace", reason).doubted("model", reason)


def _why_gathered(project: Project, path: str) -> str | None:
    if is_readme(posixpath.basename(path)):
        return None
    homes = (each for each in note_homes(project) if is_within(path, each.path))
    is_fragment = any(holds_fragments(project, each) for each in homes)
    return "it is a piece of the next release's notes, and will be read from there" if is_fragment else None


def _why_a_scaffold(project: Project, path: str) -> str | None:
    """Whether a package ships the page in one of its templates. A README directly in `templates` describes them."""
    folder = SCAFFOLD_FOLDER.search(path)
    if folder is None or "/" not in path[folder.end() :]:
        return None
    is_shipped = any(is_within(path[: folder.start()], each.path) for each in packages(project))
    return "the package copies it into a new project, which may have the file" if is_shipped else None


@query
def _has_only_strays(project: Project, document: Document) -> bool:
    """Whether no relative link holds, and most lead to files of which the repository has no trace.

    The links of a page that was only moved lead to namesakes.
    """
    strays: set[str] = set()
    near_misses: set[str] = set()
    for link in document.links:
        written = split_target(link.target.text)[0]
        if not written or FULL_URL.match(written):
            continue
        match resolve_link(project, document, link):
            case Found():
                return False
            case Missing() as missing:
                (near_misses if missing.candidates else strays).add(missing.name)
    return len(strays) >= _FEWEST_STRAYS and len(strays) > len(near_misses)
