"""Hand-written entries that give the shape of a function which the reader writes, under a name of no consequence."""

from __future__ import annotations

from truedoc.context.lexicon.attributions import INTRODUCES_A_CALLBACK
from truedoc.document.blocks import Directive
from truedoc.document.claims import ApiEntry
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.queries.project import Project


def why_a_callback(project: Project, document: Document, entry: ApiEntry) -> str | None:
    """Why a function's entry may describe the reader's callback, and not a function of the project."""
    block = entry.block
    if entry.tool != "manual" or entry.kind != "function" or block is None or "." in entry.target.text:
        return None
    if isinstance(block.parent, Directive) and block.parent.name.endswith(("function", "method")):
        return "it stands in the entry of another function, so it may describe a callback"
    lead = outline(project, document).lead_in(block)
    if lead is None or document.text.source.text[lead.text.end : block.text.start].strip(" \n.`{"):
        return None
    is_introduced = INTRODUCES_A_CALLBACK.search(" ".join(lead.text.text.split()))
    return "the text introduces it as the form of a callback" if is_introduced else None
