"""What shows that a page came with a copy of another project."""

from __future__ import annotations

import posixpath

from truedoc.context.lexicon.roles import DEPENDENCY_FOLDER, DOCS_PATH
from truedoc.context.model import Sign
from truedoc.generators.base.files import is_readme
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, stored_query, text_of
from truedoc.text.path_kinds import is_licence
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_SEPARATORS = regex(r"[-_. ]")


def copied_folder_sign(project: Project, path: str) -> Sign | None:
    """The sign that a page lies in a copy of another project, whatever that folder is called."""
    folder = path
    while folder := posixpath.dirname(folder):
        if _is_another_project(project, folder):
            return Sign("unread", f"`{folder}` stands apart and never names this project, so it may be a copy")
    return None


@stored_query
def _is_another_project(project: Project, folder: str) -> bool:
    """Whether it has its own licence or lies among dependencies, and neither holds nor names a package of ours."""
    names = project.listing(folder)
    readmes = [name for name in names if is_readme(name)]
    stands_apart = any(map(is_licence, names)) or DEPENDENCY_FOLDER.search(folder)
    if not readmes or not stands_apart:
        return False
    if DOCS_PATH.search(f"{posixpath.basename(folder)}/"):
        return False  # Docs often have a licence of their own.
    own = packages(project)
    if not own or any(is_within(each.path, folder) for each in own):
        return False
    text = _run_together(" ".join(text_of(project, f"{folder}/{name}") for name in readmes))
    return not any(_run_together(each.name) in text for each in own)


def _run_together(text: str) -> str:
    """A text in which `Corner Shop`, `corner-shop` and `corner_shop` are all `cornershop`."""
    return _SEPARATORS.sub("", text.lower())
