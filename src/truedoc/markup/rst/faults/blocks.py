"""Headings, lists and tables that turn into running text, and Markdown's blocks."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import takewhile

from truedoc.document.blocks import Block, ListItem
from truedoc.document.model import Fault
from truedoc.markup.lone_items import MAY_BE_A_CREDIT, first_item
from truedoc.markup.rst.enumerators import enumerator_of
from truedoc.markup.rst.faults.directives import check_text_line
from truedoc.markup.rst.faults.repairs import needs_blank_line
from truedoc.markup.rst.lines import BLANK, Line
from truedoc.markup.rst.passage import Passage
from truedoc.markup.rst.spans import Span
from truedoc.markup.rst.tables import GRID_BORDER, SIMPLE_TOP
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.width import width

_CITES = regex(r"^\[\w+\]:? +\S|(?:^|[.,:] )https?://")
_SENTENCE = regex(r"[A-Z][a-z]*,?(?: [a-z]+,?){3}")
_CAPTION = regex(r"[`*]|[A-Z][\w-]*+(?:,? (?!=)|:$)")
_OWN_CODE = (">>>", ".. ")
_MARKED_LINE = regex(r"\n[ \t]*+[-*+=~^#.…>\d]")
_RUN_OF_MARKS = regex(r"[-=~^*#+][-=~^*#+]{3}")
_UNDERLINE = regex(r"([-=~^*#+])\1++$")
_MERGED = regex(r"(\w[^\n]{0,80}?) ([–—]?([-=~^*#+])\3{3,}+)(?: |$)")
_ITEM = regex(r"(?:[-*+]|1[.)]|#\.)(?= +\S)")
_MARKDOWN_HEADING = regex(r"(#{1,6}) +[^\W_]")
_ADMONITION = regex(r"(?:!!! |:::+ ?\{?)(note|tip|warning|important|caution|danger|hint)\b\}?")
_LINK_ROLES = ("attr", "class", "doc", "func", "meth", "mod", "ref")
_DELIMITER_ROW = regex(r"\|? *:?-{2,}:? *(?:\| *:?-{2,}:? *)++\|?$")
_FIELD = regex(r":[^:`]++:(?: |$)")
# Two words after a capital, or inline markup.
_READS_AS_TEXT = regex(r"^[A-Z][a-z]*,? [a-z]+\b(?![(=]|\.\w)|``|:`|`_")
_MOST_LINES_AHEAD = 100
_MOST_OVERHANG = 10
"""A row of marks that is longer than the text by more than this is no underline of it."""


def is_suspect(text: str, first_line: str) -> bool:
    """Whether a paragraph may have one of this module's faults. This quick test misses none of them."""
    if text[0] in "#!<" or text == "---" or "::" in first_line or _MARKED_LINE.search(text):
        return True
    return _RUN_OF_MARKS.search(first_line) is not None


def check_paragraph(passage: Passage, lines: list[Line], spans: list[Span], parent: Block | None) -> None:
    """Report the first line that was meant to be more than text."""
    is_page = passage.builder.owner is None
    if "::" in lines[0].content and check_text_line(passage, lines[0], is_first=True):
        return
    fault = _first_line(passage, lines, spans, is_top=parent is None) if is_page else None
    enclosed = iter(spans)
    span = next(enclosed, None)
    for number in range(1, len(lines)):
        offset = lines[number].start - lines[0].start
        while span and span.end <= offset:
            span = next(enclosed, None)
        if fault or lines[number].content[0].isalpha() or (span and span.start < offset and span.kind != "emphasis"):
            continue
        runs_on = not all(each.content.startswith(".. ") for each in lines[number + 1 : number + _MOST_LINES_AHEAD])
        if check_text_line(passage, lines[number], is_first=False, runs_on=runs_on):
            return
        fault = _glued_heading(passage, lines, number, parent) or _glued_block(passage, lines, number, parent)
    if fault:
        passage.builder.faults.append(fault)


def _first_line(passage: Passage, lines: list[Line], spans: list[Span], *, is_top: bool) -> Fault | None:
    """The fault of a paragraph that starts with a merged heading, or with Markdown."""
    line = lines[0]
    content = line.content
    if is_top and (match := _MERGED.match(content)) and not any(s.start < match.start(2) < s.end for s in spans):
        is_alone = match[3] * 4 not in content[match.end() :]
        if is_alone and -1 <= len(match[2]) - width(match[1]) <= _MOST_OVERHANG:
            message = "this heading's underline is on the same line as its title, so both are shown as a paragraph"
            mended = f"{match[1]}\n{match[3] * width(match[1])}" if match[0] == content and len(lines) == 1 else None
            token = passage.group(line, match).strip()
            return Fault("malformed-markup", token, message, "put the underline on a line of its own", mended)
    if (match := _MARKDOWN_HEADING.match(content)) and is_top and (len(lines) == 1 or len(match[1]) > 1):
        message = f"a leading `{match[1]}` makes a heading in Markdown, but reST shows it as text"
        advice = "underline a title; start a list item with `#.` and a comment with `..`"
        return Fault("wrong-dialect", passage.group(line, match, 1), message, advice)
    if match := _ADMONITION.match(content):
        message = "this is a Markdown admonition, which reST shows as text"
        return Fault("wrong-dialect", passage.group(line, match), message, f"write `.. {match[1]}::`")
    if content == "---" and is_top and len(lines) == 1:
        message = "three hyphens make a rule in Markdown, but reST needs four and shows these as text"
        return Fault("malformed-markup", passage.content(line), message, "write `----`", "----")
    if content.startswith("<!--"):
        message = "reST has no HTML comments, so this one is shown on the page"
        return Fault("wrong-dialect", passage.text[line.start : line.start + 4], message, "start a comment with `.. `")
    return None


def _glued_heading(passage: Passage, lines: list[Line], number: int, parent: Block | None) -> Fault | None:
    """The fault of a line in a paragraph that was meant to underline the one above it."""
    title, rule = lines[number - 1], lines[number]
    if not _UNDERLINE.match(rule.content) or not title.content[0].isalnum():
        return None
    # Under a sentence, the marks may be meant as a rule.
    is_title = not title.content.endswith((".", ",")) and parent is None
    if number == 1 and (passage.builder.owner is None or len(rule.content) > 2):
        message = "this underline is too short for its title, so both are shown as a paragraph"
        mended = rule.content[0] * width(title.content) if is_title else None
        return Fault("malformed-markup", passage.content(rule), message, "make it as long as the title", mended)
    if len(rule.content) >= 4 and -2 <= len(rule.content) - width(title.content) <= _MOST_OVERHANG:
        message = "this heading follows text with no blank line, so it is shown as part of that paragraph"
        is_safe = is_title and not title.content[0].islower() and not lines[number - 2].content[-1].isalpha()
        return needs_blank_line("malformed-markup", passage.content(title), message, is_safe=is_safe)
    return None


def _glued_block(passage: Passage, lines: list[Line], number: int, parent: Block | None) -> Fault | None:
    """The fault of a line in a paragraph that was meant to start a table, an example or a list."""
    line, before = lines[number], lines[number - 1].content
    content = line.content
    message = "this {} follows text with no blank line, so it is shown as part of that paragraph"
    if GRID_BORDER.match(content) or (SIMPLE_TOP.match(content) and number + 2 < len(lines)):
        is_closed = GRID_BORDER.match(lines[-1].content) or SIMPLE_TOP.match(lines[-1].content)
        is_safe = bool(is_closed) and number + 2 < len(lines)
        return needs_blank_line("malformed-markup", passage.content(line), message.format("table"), is_safe=is_safe)
    if passage.builder.owner is not None:
        # Docstrings are written to be read in the source too, where these look right.
        return None
    if content.startswith(">>> "):
        return needs_blank_line("malformed-markup", passage.content(line)[:3], message.format("example"))
    if (first := enumerator_of(lines[0].content)) and (later := enumerator_of(content)):
        are_numbers = first.label.isdigit() and later.label.isdigit()
        if are_numbers and (number == 1 or later.follows(first)):
            cause = "its numbers don't count up by one" if number == 1 else "an item's further lines aren't indented"
            token = passage.content(line)[: later.width].strip()
            return Fault("malformed-markup", token, f"this list is shown as one paragraph, because {cause}")
    if match := _ITEM.match(content):
        sibling = "2" + match[0][1] if match[0][0] == "1" else match[0]
        has_sibling = any(other.content.startswith(sibling + " ") for other in lines[number + 1 : number + 4])
        # A dash that a wrapped line happens to start with doesn't come between two sentences.
        is_nested = isinstance(parent, ListItem) and before.endswith(".") and not content[match.end() + 1].islower()
        if before.rstrip("*").endswith(":") or is_nested or (has_sibling and (before.endswith(".") or number == 1)):
            return _glued_list(lines[number:], before, passage.group(line, match), message.format("list"))
    return None


def _glued_list(lines: list[Line], lead_in: str, marker: Fragment, message: str) -> Fault | None:
    """The fault of lines that start with a list's marker, unless they are right as text."""
    items = [line for line in lines if _starts_item(line.content, marker.text)]
    verdict = first_item(lead_in, [line.content for line in lines])
    if verdict == "text":
        return None
    and_also = None
    if len(items) < len(lines):
        and_also = "indent each item's further lines, or part them from the list"
    elif marker.text[0] == "1" and any(
        not line.content.startswith(f"{n}{marker.text[1]} ") for n, line in enumerate(lines, 1)
    ):
        and_also = "number its items one by one"
    fault = needs_blank_line("malformed-markup", marker, message, is_safe=verdict == "list", and_also=and_also)
    return replace(fault, doubt=MAY_BE_A_CREDIT) if verdict == "credit" else fault


def _starts_item(content: str, first_marker: str) -> bool:
    return enumerator_of(content) is not None if first_marker[0] == "1" else content.startswith(f"{first_marker} ")


def report_glued_field(passage: Passage, lines: list[Line], index: int, field: re.Match[str]) -> None:
    """Reports a `:param x:` that goes on from a paragraph, but not the fields after it, which share its fate."""
    indent, _, before = lines[index - 1]
    if index and indent == lines[index].indent and not before.startswith((":", ".. ", ">>>", "- ", "* ")):
        message = "this field follows text with no blank line, so it and the next ones are shown as running text"
        token = passage.group(lines[index], field).strip()
        and_also = "indent each field's further lines" if _has_flush_text(lines, index) else None
        passage.builder.faults.append(needs_blank_line("malformed-markup", token, message, and_also=and_also))


def _has_flush_text(lines: list[Line], index: int) -> bool:
    """Whether text stands level with the fields around this one, where it would break their list."""
    margin = lines[index].indent
    above = takewhile(lambda line: line.indent != BLANK, reversed(lines[max(0, index - _MOST_LINES_AHEAD) : index]))
    below = takewhile(lambda line: line.indent != BLANK, lines[index : index + _MOST_LINES_AHEAD])
    if any(line.indent == margin and _FIELD.match(line.content) for line in above):
        return True
    return any(line.indent == margin and not _FIELD.match(line.content) for line in below)


def check_field(passage: Passage, line: Line, field: re.Match[str]) -> None:
    """Reports a role with a space before its backtick, which at the start of a block makes a field."""
    if field[1].removeprefix("py:") in _LINK_ROLES and re.match(r"`[^`]+`(?!_)", line.content[field.end() :]):
        role = field[0].rstrip()
        message = f"the role `{role}` has a space before its backtick, so it is shown as the name of a field"
        fault = Fault("malformed-markup", passage.group(line, field), message, "remove the space", role)
        passage.builder.faults.append(fault)


def reads_as_definition(body: list[Line]) -> bool:
    """Whether what is indented right under `::` has blocks of its own, which a literal block would show raw."""
    if body[0].content.startswith((*_OWN_CODE, "- ", "* ")):
        return True
    has_own_code = any(line.indent == body[0].indent and line.content.startswith(_OWN_CODE) for line in body)
    return has_own_code and _CAPTION.match(body[0].content) is not None


def report_glued_literal(passage: Passage, line: Line) -> None:
    message = "this code follows `::` with no blank line, so it is shown as the text of a definition"
    fault = needs_blank_line(
        "malformed-markup", passage.content(line), message, is_safe=not _READS_AS_TEXT.search(line.content)
    )
    if _CITES.search(line.content):
        fault = replace(fault, doubt="the line may be a citation, which reads well as text")
    elif _SENTENCE.match(line.content):
        fault = replace(fault, doubt="the line may be a sentence, which is not meant as code")
    passage.builder.faults.append(fault)


def check_announced_code(passage: Passage, paragraph: Fragment, code: list[Line]) -> None:
    """Reports a page's paragraph that ends in `::`, where no block follows after a blank line."""
    if passage.builder.owner is not None:
        return
    if not code:
        message = "`::` announces a block of code, but nothing is indented under it"
        advice = "indent the code deeper than this text, or end the text with one colon"
        passage.builder.faults.append(Fault("malformed-markup", paragraph[-2:], message, advice))
    elif code[0].indent != BLANK and paragraph.text != "::":
        message = "this code follows `::` with no blank line, which docutils takes for an error"
        fault = needs_blank_line("malformed-markup", passage.content(code[0]), message)
        passage.builder.faults.append(replace(fault, is_minor=True))


def report_table(passage: Passage, line: Line, cause: str) -> None:
    message = f"this table is left out, because {cause}"
    passage.builder.faults.append(Fault("malformed-markup", passage.content(line), message))


def is_markdown_table(lines: list[Line], index: int) -> bool:
    row = lines[index + 1]
    return (
        "|" in lines[index].content
        and row.indent == lines[index].indent
        and _DELIMITER_ROW.match(row.content) is not None
    )


def report_markdown_table(passage: Passage, row: Line) -> None:
    message = "this is a Markdown table, which reST shows as lines of text"
    passage.builder.faults.append(Fault("wrong-dialect", passage.content(row), message, "use `.. list-table::`"))


def report_fence(passage: Passage, line: Line, language: str) -> None:
    message = "this is a Markdown fence, which reST doesn't show as a block of code"
    directive = f".. {language[1:-1]}::" if language.startswith("{") else f".. code-block:: {language}".strip()
    advice = f"write `{directive}` and a blank line, and indent the content"
    passage.builder.faults.append(Fault("wrong-dialect", passage.content(line), message, advice))
