"""The files that a run checks without being asked to."""

from __future__ import annotations

from truedoc.commands.named_scripts import named_scripts
from truedoc.discovery.checked import checked_files, older_pages
from truedoc.discovery.pages import page_at
from truedoc.discovery.scripts import scripts_by_place
from truedoc.document.languages import script_language
from truedoc.queries.project import Project, query


@query
def default_files(project: Project) -> tuple[str, ...]:
    """The pages, notebooks, package modules and example scripts, sorted. A run may leave out the `older_pages`."""
    docs = (*checked_files(project), *older_pages(project))
    return tuple(sorted({*docs, *scripts_by_place(project), *named_scripts(project)}))


def can_be_checked(project: Project, path: str) -> bool:
    """Whether a file is read as docs when it is named outright."""
    return page_at(project, path) is not None or script_language(path) is not None
