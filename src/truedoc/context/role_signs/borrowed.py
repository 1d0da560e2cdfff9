"""What shows that a docstring came with code from another project, and is kept as it was."""

from __future__ import annotations

from truedoc.context.lexicon.roles import SAYS_BORROWED
from truedoc.context.model import Sign
from truedoc.document.blocks import Paragraph
from truedoc.document.model import Document
from truedoc.packaging.own import own_names
from truedoc.queries.project import Project


def borrowed_sign(project: Project, document: Document) -> Sign | None:
    """The sign that a paragraph of a docstring calls it a copy, and names a source other than this project."""
    if document.owner is None or document.owner.kind == "attribute":
        return None
    paragraphs = (each for each in document.blocks if isinstance(each, Paragraph) and each.parent is None)
    for said in filter(None, (SAYS_BORROWED.search(each.text.text) for each in paragraphs)):
        if not any(name.lower() in said["source"].lower() for name in own_names(project)):
            return Sign("borrowed", "the docstring says that it is copied from another project")
    return None
