"""Tells the top of a longer text from one that lacks a bracket."""

from __future__ import annotations

from truedoc.snippets.pieces import Piece
from truedoc.syntax.python.scanner import indent_of, mask, open_brackets
from truedoc.text import Fragment


def may_be_cut_short(piece: Piece, code: Fragment) -> bool:
    """Whether this code ends its block, among the indented items of a bracket that is still open.

    Then a closing bracket would mend it, but so would any amount of text that the author left out. A cell, a script
    and what a command hands to a program are always whole.
    """
    is_shown_only = piece.origin in ("block", "unlabelled") and piece.block.form not in ("cell", "script")
    if not is_shown_only or code.strip().end < piece.code.strip().end:
        return False
    masked = mask(code.text)
    openers = open_brackets(masked)
    if not openers:
        return False
    margin = indent_of(masked[masked.rfind("\n", 0, openers[-1]) + 1 :])
    rest, *below = masked[openers[-1] + 1 :].split("\n")
    return not rest.strip(" ([{") and all(indent_of(line) > margin for line in below if line.strip())
