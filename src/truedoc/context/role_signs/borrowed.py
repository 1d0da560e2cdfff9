"""What shows that a docstring came with code from another project, and is kept as it was."""

from __future__ import annotations

from truedoc.context.lexicon.roles import SAYS_BORROWED
from truedoc.context.model import Sign
from truedoc.document.blocks import Paragraph
from truedoc.document.model import Document
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import own_names
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project
from truedoc.vocabulary.lookups import is_declared_type


def borrowed_sign(project: Project, document: Document) -> Sign | None:
    """The sign that a paragraph of a docstring calls it a copy, and names a source other than this project."""
    if document.owner is None or document.owner.kind == "attribute":
        return None
    paragraphs = (each for each in document.blocks if isinstance(each, Paragraph) and each.parent is None)
    for said in filter(None, (SAYS_BORROWED.search(each.text.text) for each in paragraphs)):
        if not _is_own(project, said["source"]):
            return Sign("borrowed", "the docstring says that it is copied from another project")
    return None


def _is_own(project: Project, source: str) -> bool:
    """Whether a source names this project, or starts with one of its packages or classes, as `Till.pay` does."""
    if any(name in canonical_name(source) for name in own_names(project)):
        return True
    first = source.partition(".")[0]
    if any(each.name == first for each in packages(project)):
        return True
    return first[:1].isupper() and first.isidentifier() and is_declared_type(project, first)
