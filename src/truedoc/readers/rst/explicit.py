"""Blocks that start with two dots: directives, targets, substitutions, footnotes and comments."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from truedoc.model.blocks import Block, Definition
from truedoc.model.claims import Anchor
from truedoc.readers.directives import Written, add_directive, is_code, takes_argument
from truedoc.readers.directives.roles import as_one_line
from truedoc.readers.rst.inline import add_destination
from truedoc.readers.rst.lines import BLANK, Line, after, dedented, hanging, margin_of, next_content, span
from truedoc.readers.rst.spans import NAME
from truedoc.text import Fragment

if TYPE_CHECKING:
    from truedoc.readers.rst.scanner import Scanner

DIRECTIVE = re.compile(rf"\.\.\s+({NAME}) ?::(?:\s+|$)")
FIELD = re.compile(r":(?![: ])((?:[^:\\]|\\.|:(?![ `]|$))*+)(?<! ):(?:\s+|$)")
_TARGET = re.compile(r"\.\.\s+_(?:_|`([^`]+)`|(?![ `])((?:[^:\\]|\\.|:(?!\s|$))++)):(?:\s+|$)")
_SUBSTITUTION = re.compile(rf"\.\.\s+\|(?! )([^|]+)\|(?:\s+({NAME})::(?:\s+|$))?")
_FOOTNOTE = re.compile(rf"\.\.\s+\[(#(?:{NAME})?|\*|{NAME})\](?:\s+|$)")


def read_explicit(scanner: Scanner, lines: list[Line], index: int, parent: Block | None) -> int:
    """Read the block at `index`, and return the index of the line after it."""
    line = lines[index]
    content, text, builder = line[2], scanner.text, scanner.builder
    if content == ".." and (index + 1 == len(lines) or lines[index + 1][0] == BLANK):
        return index + 1
    if match := DIRECTIVE.match(content):
        return _read_directive(scanner, lines, index, parent, match[1].lower(), match.end())
    if match := _SUBSTITUTION.match(content):
        builder.anchors.append(Anchor("substitution", scanner.group(line, match, 1)))
        if match[2]:
            return _read_directive(scanner, lines, index, parent, match[2].lower(), match.end())
        return hanging(lines, index, 2)[1]
    if match := _FOOTNOTE.match(content):
        block, end = hanging(lines, index, match.end())
        label = scanner.group(line, match, 1)
        builder.anchors += (Anchor("footnote", label), Anchor("target", label.strip("#")))
        scanner.read(block, builder.add(Definition(span(text, line, lines[end - 1]), parent, label)))
        return end
    block, end = hanging(lines, index, 2)
    whole = span(text, line, lines[end - 1])
    if match := _TARGET.match(whole.text):
        _read_target(scanner, whole, match, parent)
    else:
        builder.comments.append(whole[2:].strip())
    return end


def _read_target(scanner: Scanner, whole: Fragment, match: re.Match[str], parent: Block | None) -> None:
    destination = whole[match.end() :]
    if "\n\n" in whole.text:
        destination = whole[match.end() : whole.text.index("\n\n")]
    if match.lastindex:
        name = as_one_line(whole.group(match, match.lastindex))
        is_url = bool(destination) and not destination.text.endswith("_")
        scanner.builder.anchors.append(Anchor("target" if is_url else "label", name))
    if destination:
        add_destination(scanner.scope, destination, parent)


def _read_directive(
    scanner: Scanner, lines: list[Line], index: int, parent: Block | None, name: str, width: int
) -> int:
    text = scanner.text
    block, end = hanging(lines, index, width)
    # The argument and the options reach to the first blank line.
    first = 1 if block[0][0] == BLANK else 0
    gap = next((number for number in range(1, len(block)) if block[number][0] == BLANK), len(block))
    head, body = block[first:gap], block[gap:]
    margin = margin_of(block)
    fields = next((number for number, line in enumerate(head) if _is_option(line, margin)), len(head))
    options = _read_options(scanner, head[fields:], margin)
    head = head[:fields]
    if not takes_argument(name):
        head, body = [], head + body
    elif is_code(name) and len(head) > 1 - first:
        head, body = head[: 1 - first], head[1 - first :] + body
    body = body[next_content(body, 0) :]
    argument = span(text, head[0], head[-1]) if head else None
    written = Written(span(text, lines[index], lines[end - 1]), parent, name, argument, options, dedented(text, body))
    add_directive(scanner.scope, written, lambda directive: scanner.read(body, directive), scanner.inline)
    return end


def _is_option(line: Line, margin: int) -> bool:
    return line[2][0] == ":" and FIELD.match(line[2]) is not None


def _read_options(scanner: Scanner, lines: list[Line], margin: int) -> dict[str, Fragment]:
    options = {}
    for index, line in enumerate(lines):
        if line[0] <= lines[0][0] and (match := FIELD.match(line[2])):
            end = hanging(lines, index, match.end())[1]
            options[match[1].lower()] = span(scanner.text, after(line, match.end(), margin), lines[end - 1]).strip()
    return options
