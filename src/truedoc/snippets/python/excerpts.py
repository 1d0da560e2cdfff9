"""Completes an excerpt: a header without its body, a clause without its statement, lines from inside a block."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.snippets.python.shorthand import PLACEHOLDER
from truedoc.syntax.python.edits import Change, apply_changes
from truedoc.syntax.python.scanner import indent_of, logical_lines, mask
from truedoc.text import Fragment
from truedoc.text.regex import regex

_DEFINITION = regex(r"\s*(?:async +def|def|class) ")
_STUB = regex(r"(?m)^[ \t]*+(?:async +)?def .*: *\.\.\. *$")
_HEADER = regex(r"\s*(?:async|def|class|if|elif|else|for|while|with|try|except|finally|match|case)\b")
_OPENERS = {
    "elif": f"if {PLACEHOLDER}: ...",
    "else": f"if {PLACEHOLDER}: ...",
    "except": "try: ...",
    "finally": "try: ...",
}
_CLAUSE = regex(r"\s*(elif|else|except|finally)\b")


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    indent: int


def completed(code: Fragment) -> Fragment:
    """The excerpt with the least text added that lets it parse. Its own text keeps its place on the page."""
    code = _at_margin(code)
    masked = mask(code.text)
    lines = [_Line(start, end, masked[start:end], indent_of(masked[start:end])) for start, end in logical_lines(masked)]
    if not lines:
        return code
    return apply_changes(code, [*_openings(lines), *_bodies(code.text, masked, lines), *_endings(lines)])


def _at_margin(code: Fragment) -> Fragment:
    """Dedents by the statements' indentation, whatever that of comments and strings."""
    masked = mask(code.text)
    width = min([indent_of(masked[start:end]) for start, end in logical_lines(masked)], default=0)
    return code.dedent(width)


def _openings(lines: list[_Line]) -> Iterator[Change]:
    """Opens the blocks and the statement that the first line is already inside."""
    first = lines[0]
    margins = [first.indent]
    clauses = {first.indent: _CLAUSE.match(first.text)}
    for line in lines:
        if line.indent < margins[-1]:
            margins.append(line.indent)
            clauses[line.indent] = _CLAUSE.match(line.text)
    opening = ""
    for margin in reversed(margins):
        clause = clauses[margin]
        header = _OPENERS[clause[1] if clause else "else"]
        if margin != first.indent:
            opening += " " * margin + header.removesuffix(" ...") + "\n"
        elif clause:
            opening += " " * margin + header + "\n"
    if opening:
        yield first.start, first.start, opening


def _bodies(text: str, masked: str, lines: list[_Line]) -> Iterator[Change]:
    """Gives a body to each header that lacks one on purpose, and a function to a last decorator."""
    has_stubs = bool(_STUB.search(masked))
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        header = line.text.rstrip()
        end = line.start + len(header)
        if following and following.indent > line.indent:
            continue
        if header.lstrip().startswith("@") and following is None:
            yield line.end, line.end, f"\n{header[: line.indent]}def {PLACEHOLDER}(): ..."
        elif _DEFINITION.match(header) and ":" not in header.rpartition(")")[2] and "(" in header:
            yield end, end, ": ..."
        elif header.endswith(":") and _HEADER.match(header):
            gap = text[end : following.start if following else None].split("\n")
            has_comment = any(each.strip() and (indent_of(each) > line.indent or "..." in each) for each in gap)
            # Among stubs that end in `...`, the one that doesn't is a slip.
            if has_comment or following is None or (_DEFINITION.match(header) and not has_stubs):
                yield end, end, " ..."


def _endings(lines: list[_Line]) -> Iterator[Change]:
    """Ends each `try` that is still open where the excerpt stops."""
    margin = lines[-1].indent + 1
    for line in reversed(lines):
        if line.indent < margin:
            margin = line.indent
            if re.match(r"\s*try *:", line.text):
                yield lines[-1].end, lines[-1].end, f"\n{line.text[:margin]}finally: ..."
