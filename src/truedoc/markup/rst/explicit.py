"""Blocks that start with two dots: directives, targets, substitutions, footnotes and comments."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from truedoc.document.blocks import Block, CodeBlock, Definition
from truedoc.document.claims import Anchor
from truedoc.markup.directives.meaning import Written, add_directive
from truedoc.markup.directives.names import VERSION_NOTES, is_code, is_known, takes_argument
from truedoc.markup.directives.roles import as_one_line
from truedoc.markup.rst.faults import directives as faults
from truedoc.markup.rst.inline import add_destination
from truedoc.markup.rst.lines import BLANK, Line, after, dedented, hanging, next_content, span
from truedoc.markup.rst.spans import NAME
from truedoc.text import Fragment
from truedoc.text.regex import regex

if TYPE_CHECKING:
    from truedoc.markup.rst.scanner import Scanner

DIRECTIVE = regex(rf"\.\.\s+({NAME}) ?::(?:\s+|$)")
FIELD = regex(r":(?![: ])((?:[^:\\]|\\.|:(?![ `]|$))*+)(?<! ):(?:\s+|$)")
_TARGET = regex(r"\.\.[ \t]+_(?:_|`([^`]+)`|(?![ `])((?:[^:\\]|\\.|:(?!\s|$))++)):(?:\s+|$)")
_SUBSTITUTION = regex(rf"\.\.\s+\|(?! )([^|]+)\|(?:\s+({NAME})::(?:\s+|$))?")
_FOOTNOTE = regex(rf"\.\.\s+\[(#(?:{NAME})?|\*|{NAME})\](?:\s+|$)")
# These take arguments of several lines, or have options of their own making.
_FREE_FORM = ("code-tab", "ipython", "jupyter-execute", "meta", "plot", "productionlist")


def read_explicit(scanner: Scanner, lines: list[Line], index: int, parent: Block | None) -> int:
    """Read the block at `index`, and return the index of the line after it."""
    line = lines[index]
    content, text, builder = line[2], scanner.text, scanner.builder
    if content == ".." and (index + 1 == len(lines) or lines[index + 1][0] == BLANK):
        return index + 1
    if match := DIRECTIVE.match(content):
        return _read_directive(scanner, lines, index, parent, match, 1)
    if match := _SUBSTITUTION.match(content):
        builder.anchors.append(Anchor("substitution", scanner.group(line, match, 1)))
        if match[2]:
            return _read_directive(scanner, lines, index, parent, match, 2)
        return hanging(lines, index, 2)[1]
    if match := _FOOTNOTE.match(content):
        block, end = hanging(lines, index, match.end())
        label = scanner.group(line, match, 1)
        _define_footnote(scanner, label)
        scanner.read(block, builder.add(Definition(span(text, line, lines[end - 1]), parent, label)))
        return end
    block, end = hanging(lines, index, 2)
    whole = span(text, line, lines[end - 1])
    if match := _TARGET.match(whole.text):
        _read_target(scanner, whole, match, parent)
    else:
        builder.comments.append(whole[2:].strip())
        faults.check_comment(scanner, lines, index, end)
    return end


def _define_footnote(scanner: Scanner, label: Fragment) -> None:
    anchors = scanner.builder.anchors
    if label.text not in ("#", "*"):
        anchors += (Anchor("footnote", label), Anchor("target", label.strip("#")))
    if label.text[0] == "#" or label.text.isdigit():
        # An automatic footnote can also be cited by the number that it gets.
        scanner.state.footnotes += 1
        if label.text[0] == "#":
            anchors.append(Anchor("footnote", label.replaced(str(scanner.state.footnotes))))


def _read_target(scanner: Scanner, whole: Fragment, match: re.Match[str], parent: Block | None) -> None:
    destination = whole[match.end() :]
    if "\n\n" in whole.text:
        destination = whole[match.end() : whole.text.index("\n\n")]
    if match.lastindex:
        name = as_one_line(whole.group(match, match.lastindex))
        is_url = bool(destination) and not destination.text.endswith("_")
        scanner.builder.anchors.append(Anchor("target" if is_url else "label", name))
    if destination:
        add_destination(scanner.state, destination, parent)


def _read_directive(
    scanner: Scanner, lines: list[Line], index: int, parent: Block | None, opening: re.Match[str], group: int
) -> int:
    text, name = scanner.text, opening[group].lower()
    block, end = hanging(lines, index, opening.end())
    head, option_lines, glued, body = _split(name, block)
    body = sorted(glued + body, key=lambda line: line[1]) if glued else body[next_content(body, 0) :]
    if not is_known(name):
        faults.check_name(scanner, scanner.group(lines[index], opening, group))
    elif glued and name not in _FREE_FORM:
        faults.report_glued_body(scanner, name, glued[0])
    else:
        following = lines[end] if end < len(lines) and lines[end][0] == lines[index][0] else None
        faults.check_layout(scanner, name, scanner.group(lines[index], opening).strip(), body, following)
    argument = span(text, head[0], head[-1]) if head else None
    options = _read_options(scanner, option_lines)
    written = Written(span(text, lines[index], lines[end - 1]), parent, name, argument, options, dedented(text, body))
    added = add_directive(scanner.state, written, lambda directive: scanner.read(body, directive), scanner.inline)
    if isinstance(added, CodeBlock) and ".. " in added.code.text:
        faults.check_literal(scanner, body, "", added.language)
    return end


def _split(name: str, block: list[Line]) -> tuple[list[Line], list[Line], list[Line], list[Line]]:
    """A directive's argument, its options, content that is wrongly glued to those, and its body."""
    first = 1 if block[0][0] == BLANK else 0
    gap = next((number for number in range(1, len(block)) if block[number][0] == BLANK), len(block))
    head, body = block[first:gap], block[gap:]
    if not head:
        return [], [], [], body
    if len(head) > 1 and faults.is_description(name, head[1]):
        return head[:1], [], head[1:], body
    start = next((number for number, line in enumerate(head) if _is_option(line)), len(head))
    start = len(head) if name in VERSION_NOTES else start
    stop = start
    while stop < len(head) and (head[stop][0] > head[start][0] or FIELD.match(head[stop][2])):
        stop += 1
    head, options, glued = head[:start], head[start:stop], head[stop:]
    if not takes_argument(name):
        return [], options, glued, head + body
    # On the second line, a single word with code after it is still the language.
    is_language = len(head) == 1 and " " not in head[0][2] and bool(body)
    if is_code(name) and len(head) > 1 - first and not is_language:
        return head[: 1 - first], [], block[1:gap], body
    return head, options, glued, body


def _is_option(line: Line) -> bool:
    return line[2][0] == ":" and (FIELD.match(line[2]) is not None or faults.is_bad_option(line))


def _read_options(scanner: Scanner, lines: list[Line]) -> dict[str, Fragment]:
    options = {}
    for index, line in enumerate(lines):
        if line[0] <= lines[0][0] and (match := FIELD.match(line[2])):
            end = hanging(lines, index, match.end())[1]
            options[match[1].lower()] = span(scanner.text, after(line, match.end(), 0), lines[end - 1]).strip()
    return options
