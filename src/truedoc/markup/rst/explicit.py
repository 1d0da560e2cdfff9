"""Blocks that start with two dots: directives, targets, substitutions, footnotes and comments."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from truedoc.document.blocks import Block, CodeBlock, Definition
from truedoc.document.claims import Anchor
from truedoc.markup.directives.meaning import Written, add_directive
from truedoc.markup.directives.names import VERSION_NOTES, is_code, is_known, takes_argument
from truedoc.markup.directives.roles import as_one_line
from truedoc.markup.rst.faults import directives as faults
from truedoc.markup.rst.faults.parts import list_table_fault, option_fault, part_fault
from truedoc.markup.rst.inline import add_destination, read_inline
from truedoc.markup.rst.lines import BLANK, Line, after, dedented, hanging, margin_of, next_content, span
from truedoc.markup.rst.passage import Passage
from truedoc.markup.rst.spans import NAME
from truedoc.text import Fragment
from truedoc.text.regex import regex

DIRECTIVE = regex(rf"\.\.\s+(?P<name>{NAME}) ?::(?:\s+|$)")
FIELD = regex(r":(?![: ])((?:[^:\\]|\\.|:(?![ `]|$))*+)(?<! ):(?:\s+|$)")
_TARGET = regex(r"\.\.[ \t]+_(?:_|`([^`]+)`|(?![ `])((?:[^:\\]|\\.|:(?!\s|$))++)):(?:\s+|$)")
_SUBSTITUTION = regex(rf"\.\.\s+\|(?! )([^|]+)\|(?:\s+(?P<name>{NAME})::(?:\s+|$))?")
_FOOTNOTE = regex(rf"\.\.\s+\[(#(?:{NAME})?|\*|{NAME})\](?:\s+|$)")
# These take arguments of several lines, or have options of their own making.
_FREE_FORM = ("code-tab", "ipython", "jupyter-execute", "meta", "plot", "productionlist")

ReadBody = Callable[[list[Line], Block | None], None]
"""Reads the lines of a directive's or footnote's body as blocks inside it."""


def read_explicit(passage: Passage, lines: list[Line], index: int, parent: Block | None, read_body: ReadBody) -> int:
    """Read the block at `index`, and return the index of the line after it."""
    line = lines[index]
    content, text, builder = line.content, passage.text, passage.builder
    if content == ".." and (index + 1 == len(lines) or lines[index + 1].indent == BLANK):
        return index + 1
    if match := DIRECTIVE.match(content):
        return _read_directive(passage, lines, index, parent, opening=match, read_body=read_body)
    if match := _SUBSTITUTION.match(content):
        builder.anchors.append(Anchor("substitution", passage.group(line, match, 1), "explicit"))
        if match["name"]:
            return _read_directive(passage, lines, index, parent, opening=match, read_body=read_body)
        return hanging(lines, index, 2)[1]
    if match := _FOOTNOTE.match(content):
        block, end = hanging(lines, index, match.end())
        label = passage.group(line, match, 1)
        _define_footnote(passage, label)
        read_body(block, builder.add(Definition(span(text, line, lines[end - 1]), parent, label)))
        return end
    block, end = hanging(lines, index, 2)
    whole = span(text, line, lines[end - 1])
    if match := _TARGET.match(whole.text):
        _read_target(passage, whole, match, parent)
    else:
        builder.comments.append(whole[2:].strip())
        faults.check_comment(passage, lines, index, end)
    return end


def _define_footnote(passage: Passage, label: Fragment) -> None:
    anchors = passage.builder.anchors
    if label.text not in ("#", "*"):
        anchors += (Anchor("footnote", label), Anchor("target", label.strip("#"), "explicit"))
    if label.text[0] == "#" or label.text.isdigit():
        # An automatic footnote can also be cited by the number that it gets.
        passage.state.footnotes += 1
        if label.text[0] == "#":
            anchors.append(Anchor("footnote", label.replaced(str(passage.state.footnotes))))


def _read_target(passage: Passage, whole: Fragment, match: re.Match[str], parent: Block | None) -> None:
    destination = whole[match.end() :]
    if "\n\n" in whole.text:
        destination = whole[match.end() : whole.text.index("\n\n")]
    if match.lastindex:
        name = as_one_line(whole.group(match, match.lastindex))
        is_url = bool(destination) and not destination.text.endswith("_")
        address = "".join(destination.text.split()) or None
        passage.builder.anchors.append(Anchor("target" if is_url else "label", name, "explicit", address))
    else:
        passage.state.anonymous_targets.append(whole[: match.end()].strip())
    if destination:
        add_destination(passage.state, destination, parent)


def _read_directive(
    passage: Passage,
    lines: list[Line],
    index: int,
    parent: Block | None,
    *,
    opening: re.Match[str],
    read_body: ReadBody,
) -> int:
    text, name = passage.text, opening["name"].lower()
    blocks, found = passage.builder.blocks, passage.builder.faults
    blocks_before, faults_before = len(blocks), len(found)
    block, end = hanging(lines, index, opening.end())
    head, option_lines, glued, body = _split(name, block)
    body = sorted(glued + body, key=lambda line: line.start) if glued else body[next_content(body, 0) :]
    if not is_known(name):
        faults.check_name(passage, passage.group(lines[index], opening, "name"))
    elif glued and name not in _FREE_FORM:
        faults.report_glued_body(passage, name, glued[0])
    elif option_lines and option_lines[0].indent > margin_of(option_lines + body):
        faults.check_deep_option(passage, name, option_lines[0])
    else:
        following = lines[end] if end < len(lines) and lines[end].indent == lines[index].indent else None
        faults.check_layout(passage, name, passage.group(lines[index], opening).strip(), body, following)
    argument = span(text, head[0], head[-1]) if head else None
    listed = _read_options(passage, option_lines)
    options = {key.text.lower(): value for key, value in listed}
    written = Written(span(text, lines[index], lines[end - 1]), parent, name, argument, options, dedented(text, body))
    added = add_directive(passage.state, written, partial(read_body, body), partial(read_inline, passage.state))
    if isinstance(added, CodeBlock) and ".. " in added.code.text:
        faults.check_literal(passage, body, "", added.language)
    if len(found) == faults_before and passage.builder.owner is None:
        fault = part_fault(written, passage.group(lines[index], opening).strip())
        fault = fault or option_fault(name, listed, passage.builder.page.site)
        if fault is None and name == "list-table":
            fault = list_table_fault(added, blocks[blocks_before + 1 :], options.get("widths"))
        found += [fault] if fault else []
    return end


def _split(name: str, block: list[Line]) -> tuple[list[Line], list[Line], list[Line], list[Line]]:
    """A directive's argument, its options, content that is wrongly glued to those, and its body."""
    first = 1 if block[0].indent == BLANK else 0
    gap = next((number for number in range(1, len(block)) if block[number].indent == BLANK), len(block))
    head, body = block[first:gap], block[gap:]
    if not head:
        return [], [], [], body
    if len(head) > 1 and faults.is_description(name, head[1]):
        return head[:1], [], head[1:], body
    start = next((number for number, line in enumerate(head) if _is_option(line)), len(head))
    start = len(head) if name in VERSION_NOTES else start
    stop = start
    while stop < len(head) and (head[stop].indent > head[start].indent or FIELD.match(head[stop].content)):
        stop += 1
    head, options, glued = head[:start], head[start:stop], head[stop:]
    if not takes_argument(name):
        return [], options, glued, head + body
    # On the second line, a single word with code after it is still the language.
    is_language = len(head) == 1 and " " not in head[0].content and bool(body)
    on_opening_line = [] if block[0].indent == BLANK else head[:1]
    if is_code(name) and len(head) > len(on_opening_line) and not is_language:
        return on_opening_line, [], block[1:gap], body
    return head, options, glued, body


def _is_option(line: Line) -> bool:
    return line.content[0] == ":" and (FIELD.match(line.content) is not None or faults.is_bad_option(line))


def _read_options(passage: Passage, lines: list[Line]) -> list[tuple[Fragment, Fragment]]:
    """The name and the value of each option."""
    options = []
    for index, line in enumerate(lines):
        if line.indent <= lines[0].indent and (match := FIELD.match(line.content)):
            end = hanging(lines, index, match.end())[1]
            value = span(passage.text, after(line, match.end(), 0), lines[end - 1]).strip()
            options.append((passage.group(line, match, 1), value))
    return options
