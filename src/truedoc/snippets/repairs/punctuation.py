"""The slips that Python and the data formats share: a comma, bracket or quote too many, too few or of another kind."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import zip_longest

from truedoc.snippets.repairs.search import Candidate, edited
from truedoc.syntax.flaws import Flaw
from truedoc.syntax.python.scanner import mask
from truedoc.text.regex import regex

_TOKEN = regex(r'\w*+"++|\w++|\S')
_LAST_TOKEN = regex(r"(?m)\S(?=[ \t]*+$)")
_KEYWORD_ARGUMENT = regex(r"\w++ ?=(?!=)")
_OPENERS = {")": "(", "]": "[", "}": "{"}
_LOOKALIKES = str.maketrans("“”‘’，：（）\xa0", "\"\"'',:() ")
_MOST_TOKENS = 200
_MOST_LINE_ENDS = 40


def tokens_near(text: str, flaw: Flaw) -> list[re.Match[str]]:
    """The tokens of the flaw's line and of the line before it, in the masked text. A string is a run of `"`."""
    masked, at = mask(text), flaw.text.start
    line_start = masked.rfind("\n", 0, at) + 1
    start = masked.rfind("\n", 0, len(masked[:line_start].rstrip())) + 1
    end = masked.find("\n", at)
    tokens = list(_TOKEN.finditer(masked, start, len(masked) if end < 0 else end))
    after = sum(token.start() <= at for token in tokens)
    return tokens[max(0, after - _MOST_TOKENS) : after + _MOST_TOKENS]


def punctuation_repairs(text: str, flaw: Flaw) -> Iterator[Candidate]:
    if (plain := text.translate(_LOOKALIKES)) != text:
        yield Candidate(plain, flaw.text.line)
    tokens = tokens_near(text, flaw)
    yield from _quotes(text, flaw)
    yield from _brackets(text, flaw, tokens)
    yield from _commas(text, tokens)


def _quotes(text: str, flaw: Flaw) -> Iterator[Candidate]:
    """Closes a string at the end of its line, or before the punctuation there."""
    source = flaw.text.source
    line = source.line_text(flaw.text.line).rstrip()
    start = source.offset(flaw.text.line)
    if line.endswith(("...", "…")):
        return
    for quote in "\"'":
        if line.count(quote) % 2:
            for end in range(len(line.rstrip(",:)]} ")), len(line) + 1):
                yield edited(text, start + end, start + end, quote)


def _brackets(text: str, flaw: Flaw, tokens: list[re.Match[str]]) -> Iterator[Candidate]:
    masked = mask(text)
    balance = {closer: masked.count(opener) - masked.count(closer) for closer, opener in _OPENERS.items()}
    lacking = [closer for closer, count in balance.items() if count > 0]
    surplus = [closer for closer, count in balance.items() if count < 0]
    for token in tokens:
        if token[0] in surplus:
            yield from (edited(text, *token.span(), closer) for closer in lacking)
            if not _goes_on(masked[: token.start()]):
                yield edited(text, *token.span(), "")
        elif any(token[0] == _OPENERS[closer] for closer in surplus) and token[0] != "(":
            yield edited(text, *token.span(), token[0] * 2)
        elif token[0] == "(" and "]" in surplus:
            yield edited(text, *token.span(), "([")
    if lacking and not masked.rstrip().endswith(","):
        ends = list(_LAST_TOKEN.finditer(masked, flaw.text.start))
        for token in [*ends[:_MOST_LINE_ENDS], *ends[-1:], *reversed(tokens)]:
            if not _goes_on(masked[: token.end()]):
                yield from (edited(text, token.end(), token.end(), closer) for closer in lacking)


def _goes_on(masked: str) -> bool:
    """Whether more items are due after this text. Brackets that break off there are an excerpt's, and no slip."""
    return masked.rstrip().endswith(tuple(",.([{"))


def _commas(text: str, tokens: list[re.Match[str]]) -> Iterator[Candidate]:
    for token, following in zip_longest(tokens, tokens[1:]):
        if token[0] in ",;":
            yield edited(text, token.start(), token.end(), "" if token[0] == "," else ",")
        elif following is None or _may_lack_comma(text, token, following):
            yield edited(text, token.end(), token.end(), ",")


def _may_lack_comma(text: str, token: re.Match[str], following: re.Match[str]) -> bool:
    """Whether two tokens may be two items. Bare words side by side are prose, a declared type or a printed array."""
    if "\n" in text[token.end() : following.start()]:
        return True
    is_closed = token[0][-1] in '")]}'
    return following[0] not in ",.:=)]}" and (is_closed or bool(_KEYWORD_ARGUMENT.match(text, following.start())))
