"""The lines of a code block around a piece of its text, in any language, and whether or not it parses."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from truedoc.context.stance_signs.places import index_in
from truedoc.document.blocks import CodeBlock
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.suppressions import without_suppressions

_MOST_LINES = 40
"""How far a statement, and what is said of it, are followed in each direction."""
_LONGEST_LINE = 500
_COMMENT = regex(r"(?:^|\s)(?:#+|//)(?!!)")
_PROMPT = regex(r"\s*(?:>>>|\.\.\.|\$|In \[\d+\]:)(?: |$)")
_SOURCE = regex(
    r"(?m)^[ \t]*+(?:>>> |\$ |In \[\d|import \w|from [\w.]+ import |(?:async )?def \w|class \w|print\(|await )"
    r"|^[\w.]++ = (?=[\w.]+\()"
)


class Line(NamedTuple):
    code: str
    """Without its prompt, its comment and the blanks at its ends."""
    comment: str
    has_prompt: bool


class Statement(NamedTuple):
    above: list[Line]
    """The nearest first."""
    lines: list[Line]
    below: list[Line]

    @property
    def is_import(self) -> bool:
        return self.lines[0].code.startswith(("import ", "from "))


def statement_at(block: CodeBlock, text: Fragment) -> Statement:
    """The line that holds a piece of text, with those that a bracket, comma or backslash joins to it."""
    lines = _lines_of(block)
    first = last = own = block.code.text.count("\n", 0, index_in(block.code, text.start))
    while first > max(0, own - _MOST_LINES) and _runs_on(lines[first - 1], lines[first]):
        first -= 1
    while last < min(len(lines) - 1, own + _MOST_LINES) and _runs_on(lines[last], lines[last + 1]):
        last += 1
    above = lines[max(0, first - _MOST_LINES) : first]
    return Statement(above[::-1], lines[first : last + 1], lines[last + 1 : last + 1 + _MOST_LINES])


@lru_cache(maxsize=4)
def has_source(block: CodeBlock) -> bool:
    """Whether it has a prompt, an import, a definition or the like, which a printed value hasn't."""
    return block.form in ("cell", "script") or _SOURCE.search(block.code.text) is not None


# Every problem in a block asks.
@lru_cache(maxsize=4)
def _lines_of(block: CodeBlock) -> list[Line]:
    return [_read_line(line[:_LONGEST_LINE]) for line in without_suppressions(block.code.text).split("\n")]


def _read_line(line: str) -> Line:
    prompt = _PROMPT.match(line)
    code, *comment = _COMMENT.split(line[prompt.end() :] if prompt else line, maxsplit=1)
    return Line(code.strip(), "".join(comment).strip(), has_prompt=prompt is not None)


def _runs_on(line: Line, following: Line) -> bool:
    return line.code.endswith(("(", "[", "{", ",", "\\")) or following.code.startswith((")", "]", "}"))
