"""Text as indented lines, which is how reST's structure is written."""

from __future__ import annotations

from truedoc.text import Fragment

Line = tuple[int, int, str]
"""A line's indent in columns, the index at which its content starts, and that content without outer blanks."""

BLANK = 1 << 30
"""The indent of a blank line, which thus belongs to any indented block."""


def split_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    position = 0
    has_tabs = "\t" in text
    for line in text.split("\n"):
        content = line.lstrip(" \t\f\v")
        width = len(line) - len(content)
        if content := content.rstrip():
            lines.append((len(line[:width].expandtabs()) if has_tabs else width, position + width, content))
        else:
            lines.append((BLANK, position + len(line), ""))
        position += len(line) + 1
    return lines


def indented_end(lines: list[Line], start: int, margin: int) -> int:
    """Where the lines from `start` that are indented beyond `margin` end, not counting blank ones at the end."""
    end = start
    for index in range(start, len(lines)):
        indent = lines[index][0]
        if indent <= margin:
            break
        if indent != BLANK:
            end = index + 1
    return end


def next_content(lines: list[Line], index: int) -> int:
    while index < len(lines) and lines[index][0] == BLANK:
        index += 1
    return index


def margin_of(lines: list[Line]) -> int:
    return min(lines)[0] if lines else BLANK


def after(line: Line, width: int, indent: int) -> Line:
    """What follows a marker, as a line of its own."""
    content = line[2][width:].lstrip()
    return indent if content else BLANK, line[1] + len(line[2]) - len(content), content


def hanging(lines: list[Line], index: int, width: int) -> tuple[list[Line], int]:
    """The block that follows a marker and goes on at any deeper indent, and the index of the line after it."""
    line = lines[index]
    end = indented_end(lines, index + 1, line[0])
    rest = lines[index + 1 : end]
    return [after(line, width, margin_of(rest) if rest else line[0] + width), *rest], end


def span(text: Fragment, first: Line, last: Line) -> Fragment:
    """The text as written, from the content of one line to that of another."""
    return text[first[1] : last[1] + len(last[2])]


def dedented(text: Fragment, lines: list[Line], margin: int | None = None) -> Fragment | None:
    """The lines without their margin or leading blank lines. Trailing blanks within them stay."""
    lines = lines[next_content(lines, 0) :]
    if not lines:
        return None
    margin = margin_of(lines) if margin is None else margin
    whole = text.text
    pieces = []
    for indent, start, _ in lines[:-1]:
        pieces.append((_indent_start(whole, start, indent - margin), whole.index("\n", start) + 1))
    indent, start, content = lines[-1]
    pieces.append((_indent_start(whole, start, indent - margin), start + len(content)))
    return gather(text, pieces)


def _indent_start(text: str, start: int, kept: int) -> int:
    if not 0 < kept < BLANK // 2:
        return start
    if start >= kept and text.count(" ", start - kept, start) == kept:
        return start - kept
    while kept > 0 and start and text[start - 1] in " \t":
        start -= 1
        kept -= 8 if text[start] == "\t" else 1
    return start


def gather(text: Fragment, pieces: list[tuple[int, int]]) -> Fragment:
    """Some slices of a text, end to end."""
    whole = text.text
    if whole is not text.source.text:
        return Fragment.join([text[start:end] for start, end in pieces])
    # In a whole file, indexes are offsets, which spares making a fragment of each piece.
    runs, length = [], 0
    for start, end in pieces:
        if end > start:
            runs.append((length, start, end))
            length += end - start
    if not runs:
        return text[pieces[0][0] : pieces[0][0]]
    return Fragment(text.source, "".join([whole[start:end] for start, end in pieces]), tuple(runs))
