"""The documents that the text of a built page came from."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.discovery.checked import checked_files
from truedoc.discovery.pages import page_at
from truedoc.document.model import Document
from truedoc.markup.documents import documents
from truedoc.queries.project import Project
from truedoc.sites.targets import definitions, with_included
from truedoc.text import Unreadable
from truedoc.text.path_kinds import PYTHON_SUFFIXES


def origins(project: Project, source: str, text: str) -> Iterator[Document]:
    """The documents that a built page may have this text from.

    The likeliest come first: the page, what it includes, then docstrings if it shows any.
    """
    reached = with_included(project, [source])
    if any(definitions(project, path).api_targets for path in reached):
        reached += [path for path in checked_files(project) if path.endswith(PYTHON_SUFFIXES)]
    for path in reached:
        try:
            if text in project.read(path).text and page_at(project, path):
                yield from (document for document in documents(project, path) if text in document.text.text)
        except Unreadable:
            continue  # `unreadable-file` reports it
