"""Takes f-strings and t-strings apart as PEP 701 reads them: a field may hold any quote, a comment or a line break."""

from __future__ import annotations

import re
from typing import NamedTuple

from truedoc.text.regex import regex

Span = tuple[int, int]

PLAIN_STRING_OR_COMMENT = regex(
    r"""(\#[^\n]*+
    |\"\"\"(?:[^"\\]++|\\.|"(?!""))*+(?:\"\"\"|\\?\Z)
    |'''(?:[^'\\]++|\\.|'(?!''))*+(?:'''|\\?\Z)
    |"(?:[^"\\\n]++|\\.)*+"
    |'(?:[^'\\\n]++|\\.)*+'
    # An unclosed string with escaped quotes is taken whole, or each of them would start another failing search.
    |"(?=[^\n]*\\")[^\n]*
    |'(?=[^\n]*\\')[^\n]*)""",
    re.VERBOSE | re.DOTALL,
)
"""A comment, or a string without its prefix, as Python 3.11 reads it."""

_PREFIX = regex(r"(?i)(?<!\w)(?:[ftb]r?|r[ftb]?|u)\Z")
_IN_TEXT = regex(r"""[\\{}'"\n]""")
_IN_EXPRESSION = regex(r"""[=!<>]=|[()\[\]{}'"#!:=]""")
_NAMED_ESCAPE = regex(r"\\N\{[^{}\n\"']*+\}")
_AFTER_EXPRESSION = regex(r"(?P<echo>=(?:\s|#[^\n]*+)*+)?(?:!(?P<conversion>\w*+)(?:\s|#[^\n]*+)*+)?")
_DEEPEST_FIELD = 20
_LONGEST_EXPRESSION = 10_000
"""A field that is never closed is given up after this many characters, so that many of them can't take long."""

UNCLOSED_FIELD = "f-string: expecting '}'"


class Field(NamedTuple):
    """`{total=!r:>{width}}`."""

    span: Span
    expression: Span
    echo: Span | None
    """The text that a trailing `=` has printed before the value."""
    conversion: str | None
    format: list[Span | Field] | None


class Interpolated(NamedTuple):
    parts: list[Span | Field]
    """Its fields, and the text around them. Of a doubled brace, only the first is in a span."""
    end: int


class Malformed(Exception):
    """No version of Python reads the string. The message says why."""


def prefix_before(text: str, quote_at: int) -> str:
    """The prefix, in lower case, of the string whose first quote is at this offset."""
    found = _PREFIX.search(text, max(0, quote_at - len("rf")), quote_at)
    return found[0].lower() if found else ""


def has_fields(prefix: str) -> bool:
    return "f" in prefix or "t" in prefix


def read_interpolated(text: str, quote_at: int, depth: int = 0) -> Interpolated:
    """The f-string or t-string whose first quote is at this offset. Raises `Malformed`."""
    mark = text[quote_at]
    quote = mark * 3 if text.startswith(mark * 3, quote_at) else mark
    reader = _Reader(text, quote, is_raw="r" in prefix_before(text, quote_at))
    parts, end = reader.parts(quote_at + len(quote), depth, is_format=False)
    return Interpolated(parts, end + len(quote))


class _Reader(NamedTuple):
    text: str
    quote: str
    is_raw: bool

    def parts(self, start: int, depth: int, *, is_format: bool) -> tuple[list[Span | Field], int]:
        """The parts from here on, and the offset of what ends them: the string's quote, or a format's brace."""
        text = self.text
        parts: list[Span | Field] = []
        at = start
        while found := _IN_TEXT.search(text, at):
            at, mark = found.start(), found[0]
            if mark == "\\":
                at = self._after_escape(at)
            elif mark in "{}" and not is_format and text.startswith(mark, at + 1):
                parts.append((start, at + 1))
                start = at = at + 2
            elif mark == "{":
                field = self._field(at, depth + 1)
                parts += [(start, at), field]
                start = at = field.span[1]
            elif mark == "}" if is_format else text.startswith(self.quote, at):
                return [*parts, (start, at)], at
            elif mark == "}":
                raise Malformed("f-string: single '}' is not allowed")
            elif text.startswith(self.quote, at) or (mark == "\n" and len(self.quote) == 1 and not is_format):
                break
            else:
                at += 1
        raise Malformed(UNCLOSED_FIELD)

    def _after_escape(self, at: int) -> int:
        if not self.is_raw and (named := _NAMED_ESCAPE.match(self.text, at)):
            return named.end()
        # A backslash doesn't escape a brace.
        return at + 1 if self.text.startswith(("{", "}"), at + 1) else at + 2

    def _field(self, start: int, depth: int) -> Field:
        if depth > _DEEPEST_FIELD:
            raise Malformed("f-string: too many nested fields")
        end = self._end_of_expression(start + 1, depth)
        after = _AFTER_EXPRESSION.match(self.text, end)
        assert after
        at, format = after.end(), None
        if self.text.startswith(":", at):
            format, at = self.parts(at + 1, depth, is_format=True)
        if not self.text.startswith("}", at):
            raise Malformed(UNCLOSED_FIELD)
        echo = (start + 1, after.end("echo")) if after["echo"] else None
        return Field((start, at + 1), (start + 1, end), echo, after["conversion"], format)

    def _end_of_expression(self, start: int, depth: int) -> int:
        text, at, brackets = self.text, start, 0
        while found := _IN_EXPRESSION.search(text, at, start + _LONGEST_EXPRESSION):
            at, mark = found.end(), found[0]
            if mark in ("'", '"') and has_fields(prefix_before(text, found.start())):
                at = read_interpolated(text, found.start(), depth).end
            elif mark in ("'", '"', "#"):
                plain = PLAIN_STRING_OR_COMMENT.match(text, found.start())
                if plain is None:
                    break
                at = plain.end()
            elif mark in ("(", "[", "{"):
                brackets += 1
            elif brackets and mark in (")", "]", "}"):
                brackets -= 1
            elif not brackets and len(mark) == 1:
                return found.start()
        raise Malformed(UNCLOSED_FIELD)
