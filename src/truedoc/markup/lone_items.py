"""Tells a list that is glued to a paragraph from a line of text that only starts like one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from truedoc.text.regex import regex

MAY_BE_A_CREDIT = "the line may name an author or a source"

Verdict = Literal["list", "unclear", "credit", "text"]

_ANNOUNCES = regex(r"[:：][*_]*+\Z|\A(?:```|~~~)")
_BOLD_LABEL = regex(r"(\*\*|__)[^\"“”]+[^.!?\"”]\1")
_CLOSES_A_QUOTATION = regex(r"[\"”’»」』][.!?]?[*_]*+\Z|[.!?]['*_]++\Z")
_ENDS_A_SENTENCE = regex(r"[.!?。][)*_`]*+\Z")
_LINK_TARGET = regex(r"\]\([^()]*\)|\s<[^<>]*>`_+")
_LONGEST_CREDIT = 10
"""In words: a name, with a post or the title of a work."""


def first_item(lead_in: str, lines: Sequence[str], *, is_quoted: bool = False) -> Verdict:
    """What a line with a list's marker is, where it comes right after `lead_in`. `lines` start with it.

    After "You need:", or with a second item, it is a `list`. It is `text` under a quotation, as `- Ada Lovelace`, and
    where a sentence was wrapped before a dash or a year. Elsewhere a short line after a dash may be a `credit`.
    """
    lead_in = lead_in.strip(" \t\n>")
    marker = lines[0].split(None, 1)[0]
    siblings = [number for number, line in enumerate(lines) if _is_sibling(line, marker)]
    # Several quotations in a row have a dash on every other line.
    has_credits = marker == "-" and _CLOSES_A_QUOTATION.search(lead_in) is not None and 1 not in siblings
    if _ANNOUNCES.search(lead_in) or (len(siblings) > 1 and not has_credits):
        return "list"
    content = _LINK_TARGET.sub("", lines[0].removeprefix(marker)).strip()
    if _BOLD_LABEL.fullmatch(lead_in):
        return "unclear" if marker == "-" and content.istitle() else "list"
    return "text" if has_credits else _lone_item(lead_in, marker, content, is_quoted=is_quoted)


def _is_sibling(line: str, marker: str) -> bool:
    other = line.partition(" ")[0]
    return other == marker or (marker[0].isdigit() and other[:-1].isdigit() and other[-1] == marker[-1])


def _lone_item(lead_in: str, marker: str, content: str, *, is_quoted: bool) -> Verdict:
    is_mid_sentence = not _ENDS_A_SENTENCE.search(lead_in)
    if marker[0].isdigit():
        return "text" if is_mid_sentence and marker[:-1] not in ("0", "1") else "unclear"
    if is_mid_sentence and (content[:1].islower() or content[:1].isdigit()):
        return "text"
    if marker != "-":
        return "unclear"
    if len(content.split()) > _LONGEST_CREDIT:
        return "credit" if is_quoted else "unclear"
    if is_quoted or lead_in.endswith(","):
        return "text"
    is_sentence = content.endswith(".") and not content.partition(",")[0].istitle()
    has_code = content.count("`") > 1
    return "unclear" if is_sentence or has_code else "credit"
