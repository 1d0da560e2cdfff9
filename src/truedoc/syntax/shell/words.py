"""Reads one shell word: quotes, escapes, expansions, and the placeholders that only docs have."""

from __future__ import annotations

import re
from collections.abc import Callable

from truedoc.syntax.placeholders import ANGLE_PLACEHOLDER
from truedoc.syntax.shell.model import SlipKind, Word
from truedoc.text import Fragment
from truedoc.text.regex import regex

_PLACEHOLDER = regex(
    ANGLE_PLACEHOLDER
    + r"|\{\{[^{}\n]{1,200}\}\}|\{%[^\n]{1,200}?%\}|\{[\w.,|/-][\w.,|/ -]{0,200}\}|\|\w{1,60}\|(?![\w$])"
)
_QUOTED_PLACEHOLDER = regex(r"<\w[^<>\n]{0,80}>|\{\{|\{[\w-]{1,60}\}")
_PLAIN = regex(r"[^ \t\n\\'\"`$<>|&;(){\[\]]+")
_PLAIN_WORD = regex(rf"{_PLAIN.pattern}+(?![^ \t\n])")
_PLAIN_IN_QUOTES = regex(r'[^"\\`$]+')
_VARIABLE = regex(r"\$(?:\{\{[^\n]{0,200}?\}\}|\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,200}\}|\w+|[@*#?$!-])")
_ARITHMETIC = regex(r"\$\(\((?:[^()]|\([^()]{0,200}\)){0,400}\)\)")
_ANSI_QUOTED = regex(r"\$'((?:[^'\\]|\\.)*+)'", re.DOTALL)
_BACKTICKS = regex(r"`[^`]{0,2000}`")
_GROUP = regex(r"\((?:[^()\n]|\([^()\n]{0,200}\)){0,400}\)")
_ARRAY = regex(r"""\((?:"[^"]*+"|'[^']*+'|\#[^\n]*+|\([^()]*+\)|[^()"'\#]++){0,4000}+\)""")
_OPTIONAL = regex(r"\[(?![ \[\"'{])(?:[^\[\]\n]|\[[^\[\]\n]{0,200}\]){1,400}\](?=[\s\].|]|$)")
_LONGEST_GROUP = 400
BROKEN_CONTINUATION = regex(r"\\(?:[ \t]++(?=\n|\Z)|[ \t]*+#(?:(?<=[ \t]#)|(?= ))[^\n]*|\Z)")
UNQUOTED_JSON = regex(r"""(?:[\w.-]+=)?"?\[?\{\s*"[\w.-]+"\s*:""")
"""JSON whose own quotes the shell takes as its own, and removes."""
ASSIGNMENT = regex(r"[A-Za-z_]\w*(?:\[[^\]\n]{0,80}\])?\+?=")


class WordReader:
    """Reads the words of `code` up to `end`. `substitute` reads the commands of a `$(`, and returns where they end."""

    def __init__(
        self, code: Fragment, substitute: Callable[[int], int], slip: Callable[[SlipKind, int, int], None]
    ) -> None:
        self.code = code
        self.text = code.text
        self.end = len(code)
        self.substitute = substitute
        self.slip = slip
        self.optional_end = 0
        self.unclosed_from = self.end

    def read_plain(self, start: int) -> Word | None:
        """The word at `start` if it needs no interpreting, as most don't."""
        match = _PLAIN_WORD.match(self.text, start, self.end)
        if match is None:
            return None
        span = match.span()
        return Word(self.code, start, span[1], match[0], (span,), is_optional=start < self.optional_end)

    def read(self, start: int) -> Word:
        """The word at `start`, which is at least one character long."""
        text = self.text
        word = _Parts(start)
        at = start
        if text[at] == "[" and (optional := _OPTIONAL.match(text, at, self.end)):
            self.optional_end = max(self.optional_end, optional.end())
        while at < self.end:
            if plain := _PLAIN.match(text, at, self.end):
                at = word.keep(at, plain.end())
            elif (after := self._special(word, at)) > at:
                at = after
            else:
                break
        if at == start:
            at = word.keep(at, at + 1)
        value = "".join([text[low:high] for low, high in word.pieces])
        is_placeholder = word.has_placeholder or (word.is_quoted and bool(_QUOTED_PLACEHOLDER.search(value)))
        return Word(
            self.code,
            start,
            at,
            value,
            pieces=tuple(word.pieces),
            is_quoted=word.is_quoted,
            has_expansion=word.has_expansion,
            has_placeholder=is_placeholder,
            is_optional=start < self.optional_end,
        )

    def _special(self, word: _Parts, at: int) -> int:
        """Where the construct at `at` ends; `at` itself where the word ends there."""
        character = self.text[at]
        if character in " \t\n;&)":
            return at
        if character == "\\":
            return self._escape(word, at)
        if character in "'\"":
            return self._quoted(word, at)
        if character in "$`":
            return self._expansion(word, at)
        if character == "(":
            return self._parenthesis(word, at)
        if character in "[]":
            return at + 1 if at < self.optional_end else word.keep(at, at + 1)
        return self._placeholder_or_operator(word, at)

    def _placeholder_or_operator(self, word: _Parts, at: int) -> int:
        """Where `<name>`, `<(command)` or the bar of `[a|b]` ends; `at` itself where an operator ends the word."""
        character = self.text[at]
        if placeholder := _PLACEHOLDER.match(self.text, at, self.end):
            word.has_placeholder = True
            return word.keep(at, placeholder.end())
        if character in "<>" and self.text.startswith("(", at + 1):
            word.has_expansion = True
            return word.keep(at, self.substitute(at))
        if character == "|" and at < self.optional_end:
            word.has_placeholder = True
            return word.keep(at, at + 1)
        return word.keep(at, at + 1) if character == "{" else at

    def _escape(self, word: _Parts, at: int) -> int:
        text = self.text
        if BROKEN_CONTINUATION.match(text, at, self.end):
            return at
        if text[at + 1] != "\n":
            return word.keep(at + 1, at + 2)
        following = text[at + 2 : min(at + 5, self.end)]
        if following[:2] == "--" and following[2:].isalpha():
            self.slip("glued-continuation", at, at + 1)
            return at
        return at + 2 if following[:1].strip() and following[0] != "#" else at

    def _quoted(self, word: _Parts, at: int) -> int:
        if self.text[at] == "'":
            close = self.text.find("'", at + 1, self.end)
            if close >= 0:
                word.keep(at + 1, close)
        else:
            close = self._double_quoted(word, at)
        if close < 0:
            self.slip("unclosed-quote", at, at + 1)
            return word.keep(at, at + 1)
        word.is_quoted = True
        return close + 1

    def _double_quoted(self, word: _Parts, start: int) -> int:
        text = self.text
        if start > self.unclosed_from or text.find('"', start + 1, self.end) < 0:
            return -1
        kept = len(word.pieces)
        at = start + 1
        while at < self.end:
            if plain := _PLAIN_IN_QUOTES.match(text, at, self.end):
                at = word.keep(at, plain.end())
            elif text[at] == '"':
                return at
            elif text[at] != "\\":
                at = word.keep(at, at + 1) if text.startswith("$'", at) else self._expansion(word, at)
            elif text.startswith("\n", at + 1):
                at += 2
            else:
                at = word.keep(at + 1, at + 2) if text[at + 1 : at + 2] in tuple('"\\`$') else word.keep(at, at + 1)
        del word.pieces[kept:]
        # Later quotes are not followed to the end again, which would take exponential time inside substitutions.
        self.unclosed_from = min(self.unclosed_from, start)
        return -1

    def _expansion(self, word: _Parts, at: int) -> int:
        text, end = self.text, self.end
        if quoted := _ANSI_QUOTED.match(text, at, end):
            word.is_quoted = True
            word.has_expansion |= "\\" in quoted[1]
            word.keep(*quoted.span(1))
            return quoted.end()
        match = _VARIABLE.match(text, at, end) or _ARITHMETIC.match(text, at, end) or _BACKTICKS.match(text, at, end)
        if match:
            word.has_expansion = True
            return word.keep(at, match.end())
        if text.startswith("$(", at, end):
            word.has_expansion = True
            return word.keep(at, self.substitute(at))
        return word.keep(at, at + 1)

    def _parenthesis(self, word: _Parts, at: int) -> int:
        text = self.text
        if ASSIGNMENT.fullmatch(text, word.start, at) and (array := _ARRAY.match(text, at, self.end)):
            word.has_expansion = True
            return word.keep(at, array.end())
        group = _GROUP.match(text, at, self.end)
        if group is None:
            return word.keep(at, at + 1)
        if at > word.start and (text[at - 1].isalnum() or text[at - 1] == "_") and at >= self.optional_end:
            if "(" not in text[max(word.start, at - _LONGEST_GROUP) : at]:
                self.slip("parenthesis", word.start, group.end())
        else:
            word.has_placeholder = True
        return word.keep(at, group.end())


class _Parts:
    """A word while it is being read."""

    __slots__ = ("has_expansion", "has_placeholder", "is_quoted", "pieces", "start")

    def __init__(self, start: int) -> None:
        self.start = start
        self.pieces: list[tuple[int, int]] = []
        self.is_quoted = self.has_expansion = self.has_placeholder = False

    def keep(self, start: int, end: int) -> int:
        self.pieces.append((start, end))
        return end
