"""The roles of a page and of its regions."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.context.model import Sign
from truedoc.document.model import Document
from truedoc.queries.project import Project


def roles_at(project: Project, document: Document, offset: int) -> Iterator[Sign]:
    """The roles of the page, and of the regions that hold this offset of its file."""
    if "/versioned_docs/" in f"/{document.path}":
        yield Sign("older version", "it lies in the docs of an older release")
