"""Reduces a sentence to what its grammar needs, so that one pattern reads every markup.

The result is in lower case, but for three words: `IT` is the claim itself, `CODE` any other code, and `ERROR` the name
of an exception.
"""

from __future__ import annotations

import re

from truedoc.text.regex import regex
from truedoc.text.suppressions import without_suppressions

REACH = 300
"""How many characters of a sentence are read, on each side of a claim."""

_IT, _CODE, _ERROR = "\ue000", "\ue001", "\ue002"
_WORDS = {ord(_IT): "IT", ord(_CODE): "CODE", ord(_ERROR): "ERROR", ord("’"): "'", ord("："): ":"}
_ROLE = r"(?::[\w:+-]{1,30}:|\{[\w:+-]{1,30}\})?"
_CODE_SPAN = regex(rf"{_ROLE}`++([^`]{{1,200}}+)`++_{{0,2}}|<code>([^<]{{1,200}}+)</code>")
_OPENING = regex(rf"(?:\[[^\[\]]{{0,200}}\][(\[]<?|\[?{_ROLE}`+(?:[^`<]{{0,100}}<)?[~!.]?|<code>)$")
_CLOSING = regex(r"(?:\(\))?(?:>?`++_{0,2}|</code>|>?[)\]])?")
_DECORATION = regex(r"\](?:\([^()]{0,200}\)|\[[^\[\]]{0,200}\])|</?[a-z][^<>]{0,200}>|[*\[\]\"“”]|(?<!\w)_+|_+(?!\w)")
_EXCEPTION = regex(r"\b(?:[A-Z]\w{0,60}(?:Error|Exception)|\w{0,60}DeprecationWarning)\b")
_VERSION = regex(r"[<=≤ v]*\d[\d.x]*")
_BREAK = regex(r"(?<!\be\.g)(?<!\bi\.e)(?<!\betc)[.!?][*_)]*\s+(?![a-z])|。|\n\s*\n")
_CONTRACTIONS = {"won't": "will not", "can't": "cannot", "n't": " not", "'ll": " will", "'d": " would", "e's": "e is"}
_CONTRACTION = regex(r"won't|can't|n't|'ll|'d\b|(?<=her)e's")
_SUBORDINATE = regex(r"\b(?:if|when|whenever|unless|until|in case|whether|once|so that|otherwise)\b[^,;:]*")


def plain(text: str) -> str:
    """Text without its markup: "**Don't** call `pay`" gives "do not call CODE"."""
    masked = _EXCEPTION.sub(_ERROR, _CODE_SPAN.sub(_mask, without_suppressions(text)))
    words = " ".join(_DECORATION.sub("", masked).lower().translate(_WORDS).split())
    return _CONTRACTION.sub(lambda match: _CONTRACTIONS[match[0]], words)


def sentence_with(text: str, start: int, end: int) -> str:
    """The plain sentence around `text[start:end]`, with `IT` for that and for the backticks or link that hold it."""
    before = _BREAK.split(text[max(0, start - REACH) : start])[-1]
    after = text[end : end + REACH]
    opening = _OPENING.search(before)
    if opening and (closing := _CLOSING.match(after)) and closing[0]:
        before, after = before[: opening.start()], after[closing.end() :]
    return plain(f"{before}{_IT}{_BREAK.split(after, maxsplit=1)[0]}")


def first_sentence(text: str) -> str:
    return plain(_BREAK.split(text[:REACH], maxsplit=1)[0])


def last_sentence(text: str) -> str:
    return plain(_BREAK.split(text[-REACH:].rstrip())[-1])


def main_clauses(sentence: str) -> str:
    """A plain sentence without its conditions: "it stops if this fails, so retry" gives "it stops , so retry"."""
    return _SUBORDINATE.sub("", sentence)


def _mask(span: re.Match[str]) -> str:
    code = span[1] or span[2]
    if _IT in code:
        return _IT
    if _VERSION.fullmatch(code):
        return code
    return _ERROR if _EXCEPTION.search(code) else _CODE
