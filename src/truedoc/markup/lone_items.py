"""Tells a list of one item from a line of text that only starts like one."""

from __future__ import annotations

from typing import Literal

from truedoc.text.regex import regex

_ANNOUNCES = regex(r"[:：][*_]*+\Z|\A(\*\*|__)[^\"“”]+[^.!?\"”]\1\Z")
_CLOSES_A_QUOTATION = regex(r"[\"”’»」』][.!?]?[*_]*+\Z|[.!?]['*_]++\Z")
_ENDS_A_SENTENCE = regex(r"[.!?。][)*_`]*+\Z")
_LINK_TARGET = regex(r"\]\([^()]*\)|\s<[^<>]*>`_+")
_LONGEST_CREDIT = 10
"""In words: a name, with a post or the title of a work."""
_HIGHEST_FIRST_NUMBER = 1


def lone_item(lead_in: str, line: str, *, is_quoted: bool = False) -> Literal["list", "unclear", "credit", "text"]:
    """What a line with a list's marker is, where it comes right after `lead_in` and no other item follows.

    After "You need:" it is a `list`. It is `text` under a quotation, as `- Ada Lovelace`, and where a sentence was
    wrapped before a dash or a year. Elsewhere a short line after a dash may be a `credit`.
    """
    lead_in = lead_in.strip(" \t>")
    marker, _, content = line.strip().partition(" ")
    content = _LINK_TARGET.sub("", content).strip()
    if _ANNOUNCES.search(lead_in):
        return "list"
    is_mid_sentence = not _ENDS_A_SENTENCE.search(lead_in)
    if marker[0].isdigit():
        return "text" if int(marker[:-1]) > _HIGHEST_FIRST_NUMBER and is_mid_sentence else "unclear"
    if is_mid_sentence and (content[:1].islower() or content[:1].isdigit()):
        return "text"
    if marker != "-":
        return "unclear"
    if _CLOSES_A_QUOTATION.search(lead_in):
        return "text"
    if len(content.split()) > _LONGEST_CREDIT:
        return "credit" if is_quoted else "unclear"
    if is_quoted or lead_in.endswith(","):
        return "text"
    return "unclear" if content.endswith(".") or content.startswith("`") else "credit"
