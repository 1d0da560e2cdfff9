"""Text as indented lines, which is how reST's structure is written."""

from __future__ import annotations

from string import punctuation
from typing import NamedTuple

from truedoc.text import Fragment

BLANK = 1 << 30
"""The indent of a blank line, which thus belongs to any indented block."""


class Line(NamedTuple):
    indent: int
    """In columns, or `BLANK`."""
    start: int
    """The index in the text at which its content starts."""
    content: str
    """Without the blanks around it."""


def split_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    position = 0
    has_tabs = "\t" in text
    for line in text.split("\n"):
        content = line.lstrip(" \t\f\v")
        width = len(line) - len(content)
        if content := content.rstrip():
            indent = len(line[:width].expandtabs()) if has_tabs else width
            lines.append(Line(indent, position + width, content))
        else:
            lines.append(Line(BLANK, position + len(line), ""))
        position += len(line) + 1
    return lines


def is_rule(content: str) -> bool:
    """Whether a line is one punctuation mark repeated, as an underline or a transition is."""
    return content != "" and content[0] in punctuation and not content.strip(content[0])


def indented_end(lines: list[Line], start: int, margin: int) -> int:
    """Where the lines from `start` that are indented beyond `margin` end, not counting blank ones at the end."""
    end = start
    for index in range(start, len(lines)):
        indent = lines[index].indent
        if indent <= margin:
            break
        if indent != BLANK:
            end = index + 1
    return end


def next_content(lines: list[Line], index: int) -> int:
    """The index of the first line from `index` on that isn't blank, or the number of lines."""
    while index < len(lines) and lines[index].indent == BLANK:
        index += 1
    return index


def margin_of(lines: list[Line]) -> int:
    """The least indent of the lines, or `BLANK` where none has text."""
    return min(lines).indent if lines else BLANK


def after(line: Line, width: int, indent: int) -> Line:
    """What follows the first `width` characters of a line, as a line of its own with this indent."""
    content = line.content[width:].lstrip()
    return Line(indent if content else BLANK, line.start + len(line.content) - len(content), content)


def hanging(lines: list[Line], index: int, width: int) -> tuple[list[Line], int]:
    """The block that follows a marker and goes on at any deeper indent, and the index of the line after it."""
    line = lines[index]
    end = indented_end(lines, index + 1, line.indent)
    rest = lines[index + 1 : end]
    return [after(line, width, margin_of(rest) if rest else line.indent + width), *rest], end


def span(text: Fragment, first: Line, last: Line) -> Fragment:
    """The text as written, from the content of one line to that of another."""
    return text[first.start : last.start + len(last.content)]


def dedented(text: Fragment, lines: list[Line], margin: int | None = None) -> Fragment | None:
    """The lines without their margin or leading blank lines. Trailing blanks within them stay."""
    lines = lines[next_content(lines, 0) :]
    if not lines:
        return None
    margin = margin_of(lines) if margin is None else margin
    whole = text.text
    _, last, content = lines[-1]
    ends = [*[whole.index("\n", line.start) + 1 for line in lines[:-1]], last + len(content)]
    kept = [indent - margin if margin < indent < BLANK else 0 for indent, _, _ in lines]
    if whole.find("\t", max(0, lines[0].start - kept[0]), last) < 0 and lines[0].start >= kept[0]:
        return text.gather([(line.start - size, end) for line, size, end in zip(lines, kept, ends, strict=True)])
    # Docutils expands tabs, so an indent of them is spaces to whoever copies the code.
    parts: list[Fragment] = []
    for (_, start, _), size, end in zip(lines, kept, ends, strict=True):
        parts += (text[max(0, start - 1) : start].replaced(" " * size), text[start:end])
    return Fragment.join(parts)
