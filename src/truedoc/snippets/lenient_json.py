"""What shows that a block labelled `json` is meant for a reader that allows trailing commas."""

from __future__ import annotations

from truedoc.context.lexicon.formats import LENIENT_JSON
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.queries.project import Project
from truedoc.snippets.pieces import Piece
from truedoc.syntax.flaws import Flaw
from truedoc.text.regex import regex

_COMMENT = regex(r"(?m)(?:^|[ \t])(?://|/\*) ")
_REACH = 600
"""How many characters above a block, within its section, may say what it is for."""


def has_comments(piece: Piece) -> bool:
    """Whether a piece of JSON has `//` or `/*` comments, which no strict reader takes."""
    return piece.language == "json" and _COMMENT.search(piece.code.text) is not None


def why_commas_are_allowed(project: Project, document: Document, piece: Piece, flaws: tuple[Flaw, ...]) -> str | None:
    """Why JSON whose only flaws are trailing commas may be right as it stands. None for any other piece."""
    if piece.language != "json" or piece.origin == "argument" or not all(flaw.is_safe for flaw in flaws):
        return None
    if len(flaws) > 1 and has_comments(piece):
        return "with comments and several trailing commas, it may be meant as JSON with comments"
    reader = LENIENT_JSON.search(f"{piece.file} {_introduction(project, document, piece)}")
    return f"it may be for {reader[0]}, which allows a trailing comma" if reader else None


def _introduction(project: Project, document: Document, piece: Piece) -> str:
    """The headings over a block, and the end of its section's text above it."""
    block = piece.block.text
    section = outline(project, document).section_at(block.start)
    headings = [each.heading.plain for each in section.lineage()] if section else []
    start = max(block.start - _REACH, section.heading.text.start if section else document.text.start)
    return " ".join([*headings, block.source.text[start : block.start]])
