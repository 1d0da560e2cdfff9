"""Section titles and transitions that docutils warns of, or leaves out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from truedoc.document.blocks import Block, Definition, Directive, Heading, Opaque, Paragraph
from truedoc.document.model import Fault
from truedoc.markup.rst.lines import BLANK, Line, is_rule
from truedoc.markup.rst.passage import Passage
from truedoc.text.regex import regex
from truedoc.text.width import width

_MOST_MISCOUNTED = 4
_TEXT_BELOW = regex(r"[ \t\r]*+\n[ \t]*+\S")


def holds_sections(parent: Block | None) -> bool:
    """Whether titles may stand in a container. A directive decides that for itself, and admonitions refuse."""
    return parent is None or (isinstance(parent, Directive) and not parent.is_admonition)


def check_title(passage: Passage, lines: list[Line], parent: Block | None) -> None:
    """Reports a title, given with its one or two rules, that is too long for them or stands where none may."""
    title, rule = lines[-2:]
    faults, underline = passage.builder.faults, passage.content(rule)
    if passage.builder.owner or (faults and faults[-1].text.end == underline.end):
        return
    needed = width(title.content) + title.indent - rule.indent
    if not holds_sections(parent):
        message = "a section can't start inside an indented block, so this title is left out"
        faults.append(Fault("malformed-markup", underline, message, "unindent it, or use `.. rubric::`"))
    elif len(lines) == 3 and lines[0].indent != rule.indent:
        message = "this underline isn't indented like the overline, so the heading is left out"
        faults.append(Fault("malformed-markup", underline, message, "start both in the same column"))
    elif len(rule.content) < needed:
        mended = rule.content[0] * needed
        message = f"this underline is shorter than its title, by {needed - len(rule.content)}, which docutils warns of"
        replaced = None
        if len(lines) == 3:
            replaced = passage.span(lines, 0, 3)
            mended = mended + replaced.text[len(rule.content) : -len(rule.content)] + mended
        # Under a sentence, the marks may be meant as a transition.
        is_safe = len(lines) == 3 or not title.content.endswith(".")
        advice = "make it as long as the title" + ("" if title.content.isascii() else "; a wide character counts twice")
        fault = Fault("malformed-markup", underline, message, advice, mended, is_safe, replaced, is_minor=True)
        faults.append(fault)


def check_lone_rule(passage: Passage, lines: list[Line], index: int, parent: Block | None) -> None:
    """Reports a row of marks that is neither part of a sound title nor a transition."""
    over, faults = lines[index], passage.builder.faults
    following = [line for line in lines[index + 1 : index + 3] if lines[index + 1].indent != BLANK]
    under = following[1].content if len(following) == 2 and not is_rule(following[0].content) else ""
    if is_rule(under) and under[0] == over.content[0] and under != over.content:
        message = "this underline isn't as long as the overline, so the heading is left out"
        # A much longer row above a title that is underlined exactly may be a transition.
        may_be_transition = len(under) == width(following[0].content) < len(over.content) - _MOST_MISCOUNTED
        is_safe = not may_be_transition and parent is None and passage.builder.owner is None
        underline = passage.content(following[1])
        faults.append(Fault("malformed-markup", underline, message, "make them equal", over.content, is_safe))
    elif passage.builder.owner or (isinstance(parent, Directive) and holds_sections(parent)):
        return
    elif isinstance(parent, Definition) and index == 0 and not parent.is_field:
        message = "this underline is indented, so its title is shown as the term of a definition"
        faults.append(Fault("malformed-markup", passage.content(over), message, "start it in the title's column"))
    elif not holds_sections(parent):
        message = "a transition can't stand inside an indented block, so it is left out"
        faults.append(Fault("malformed-markup", passage.content(over), message, "unindent it, or remove it"))
    elif is_rule(under):
        message = "this underline doesn't match the overline, so the heading is left out"
        faults.append(
            Fault("malformed-markup", passage.content(following[1]), message, "make them equal", over.content)
        )
    elif following:
        message = "this row of marks is read as an overline that no underline matches, so the next line is left out"
        advice = "put the same row under the title, or a blank line after a transition"
        faults.append(Fault("malformed-markup", passage.content(over), message, advice))


def outline_faults(blocks: Sequence[Block]) -> Iterator[Fault]:
    """What is wrong with the order of a page's titles and transitions."""
    top = [each for each in blocks if each.parent is None]
    yield from _skipped_levels([each for each in top if isinstance(each, Heading)])
    for before, block in pairwise(top):
        if _is_transition(block) and (fault := _misplaced_transition(before, block)):
            yield fault


def _skipped_levels(headings: list[Heading]) -> Iterator[Fault]:
    """A style gets its level where it is first used. The sections under a refused title aren't blamed for it."""
    levels: dict[str, int] = {}
    current, refused = 0, None
    for heading in headings:
        rows = heading.text.text.count("\n")
        style = heading.text.text[-1] * rows
        level = levels.get(style, len(levels) + 1)
        if level <= current + 1:
            current = levels[style] = level
            refused = None
        elif refused in (None, style):
            refused = style
            underline = heading.text[heading.text.text.rindex("\n") :].strip()
            message = f"this style of title is level {level} on this page, but stands under level {current}"
            advice = f"use the style of level {current + 1}"
            if expected := next((mark for mark, known in levels.items() if known == current + 1), None):
                advice += f", which is `{expected[0] * 4}`" + (" above and below" if len(expected) == 2 else "")
            yield Fault("malformed-markup", underline, f"{message}, so it is left out", advice, needs_whole_page=True)


def _is_transition(block: Block) -> bool:
    return isinstance(block, Opaque) and is_rule(block.text.text)


def _misplaced_transition(before: Block, rule: Block) -> Fault | None:
    source = rule.text.source.text
    if source[before.text.end : rule.text.start].strip() or _TEXT_BELOW.match(source, rule.text.end):
        return None  # A comment or a label stands between them, or it is meant as an overline.
    text = before.text.text
    if isinstance(before, Paragraph) and text[-1].isalnum() and "\n" not in text and width(text) == len(rule.text):
        message = "a blank line parts this underline from its title, so the two are shown as text and a rule"
        return Fault("malformed-markup", rule.text, message, "remove the blank line")
    if isinstance(before, Heading) or _is_transition(before):
        what = "a title" if isinstance(before, Heading) else "another one"
        message = f"this transition comes right after {what}, which docutils warns of"
        return Fault("malformed-markup", rule.text, message, "remove it", is_minor=True)
    return None
