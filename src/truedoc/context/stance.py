"""The stance that a page takes towards a piece of its text."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.context.model import Claim, Sign
from truedoc.document.blocks import Directive
from truedoc.document.model import Document
from truedoc.queries.project import Project
from truedoc.text import Fragment


def stances_at(project: Project, document: Document, text: Fragment, claim: Claim) -> Iterator[Sign]:
    """What shows that the page doesn't assert a claim that is made by this text."""
    if text.source.path != document.path:
        return
    for block in document.directives:
        if (
            isinstance(block, Directive)
            and block.name == "versionremoved"
            and block.text.start <= text.start < block.text.end
        ):
            yield Sign("past", "it stands in a note on a removal")
