"""Splits reST into blocks, deciding at each line as docutils does."""

from __future__ import annotations

import re
from string import punctuation

from truedoc.document.blocks import Block, CodeBlock, Definition, Heading, ListItem, Opaque, Paragraph, Quote, Table
from truedoc.document.claims import Anchor
from truedoc.markup.directives.python_domain import add_field
from truedoc.markup.directives.state import DirectiveState
from truedoc.markup.rst.enumerators import ENUMERATOR, Enumerator, enumerator_of, opens_item
from truedoc.markup.rst.explicit import FIELD, read_explicit
from truedoc.markup.rst.faults import blocks as faults
from truedoc.markup.rst.faults.directives import check_literal, check_text_line
from truedoc.markup.rst.fences import FENCE, fence_end
from truedoc.markup.rst.inline import add_destination, read_inline
from truedoc.markup.rst.lines import (
    BLANK,
    Line,
    after,
    dedented,
    hanging,
    indented_end,
    margin_of,
    next_content,
    split_lines,
)
from truedoc.markup.rst.spans import Span, find_spans, rendered
from truedoc.markup.rst.tables import GRID_BORDER, SIMPLE_TOP, Cell, Layout, grid_layout, simple_layout
from truedoc.text import Fragment, Unreadable
from truedoc.text.regex import regex
from truedoc.text.width import width

MAX_DEPTH = 80
_MARKS = frozenset(punctuation + "•‣⁃")
_BULLET = regex(r"[-*+•‣⁃](?:\s+|$)")
_OPTION = r"(?:[-+][a-zA-Z0-9](?: ?{0})?|(?:--|/)[a-zA-Z0-9][\w-]*(?:[ =]{0})?)".format(r"(?:[a-zA-Z][\w-]*|<[^<>]+>)")
_OPTIONS = regex(rf"({_OPTION}(?:, {_OPTION}){{0,20}})(?:  +|$)")


def is_rule(content: str) -> bool:
    """Whether a line is one punctuation mark repeated, as an underline or a transition is."""
    return content != "" and content[0] in punctuation and not content.strip(content[0])


class Scanner:
    """Each method that reads a block takes the lines of its container, and returns the index after the block."""

    def __init__(self, state: DirectiveState, text: Fragment) -> None:
        self.state = state
        self.builder = state.builder
        self.text = text
        self._last_item: tuple[list[Line], int, str | Enumerator, int] | None = None
        self._mentions: dict[re.Pattern[str], bool] = {}
        self._directives: set[str] | None = None

    def mentions(self, pattern: re.Pattern[str]) -> bool:
        if pattern not in self._mentions:
            self._mentions[pattern] = pattern.search(self.text.text) is not None
        return self._mentions[pattern]

    def uses_directive(self, name: str) -> bool:
        """Whether the text has a well-formed directive of this name, which shows that the name is one."""
        if self._directives is None:
            self._directives = set(re.findall(r"\.\. ([\w-]+)::(?:\s|$)", self.text.text))
        return name in self._directives

    def read_all(self, parent: Block | None) -> None:
        lines = split_lines(self.text.text)
        self.read(lines, parent, 0 if parent is None else None)

    def read(self, lines: list[Line], parent: Block | None, margin: int | None = None) -> None:
        index = next_content(lines, 0)
        if self.state.depth > MAX_DEPTH and index < len(lines):
            line = self.text.location(lines[index][1]).line
            raise Unreadable(f"its blocks are nested more than {MAX_DEPTH} deep, which is the limit", line)
        margin = margin_of(lines) if margin is None else margin
        self.state.depth += 1
        while index < len(lines):
            indent, _, content = lines[index]
            if indent == BLANK:
                index += 1
            elif indent > margin:
                end = indented_end(lines, index, margin)
                self.read(lines[index:end], self.builder.add(Quote(self.span(lines, index, end), parent)))
                index = end
            else:
                end = self._marked(lines, index, parent) if content[0] in _MARKS else 0
                if not end and ENUMERATOR.match(content):
                    end = self._enumerated(lines, index, parent)
                index = end or self._text(lines, index, parent)
        self.state.depth -= 1

    def span(self, lines: list[Line], start: int, end: int) -> Fragment:
        _, last, content = lines[end - 1]
        return self.text[lines[start][1] : last + len(content)]

    def group(self, line: Line, match: re.Match[str], group: int = 0) -> Fragment:
        return self.text[line[1] + match.start(group) : line[1] + match.end(group)]

    def inline(self, text: Fragment, block: Block | None) -> list[Span]:
        return read_inline(self.state, text, block)

    def _marked(self, lines: list[Line], index: int, parent: Block | None) -> int:
        """Read a block that starts with punctuation, or return 0 where it is only text."""
        content = lines[index][2]
        word = content.split(None, 1)[0]
        if word == "..":
            return read_explicit(self, lines, index, parent)
        if match := _BULLET.match(content):
            return self._item(lines, index, parent, content[0], match.end())
        if match := FIELD.match(content) or _OPTIONS.match(content):
            return self._field(lines, index, parent, match)
        if content.startswith(("```", "~~~")) and (end := self._fence(lines, index, parent)):
            return end
        if word == ">>>":
            return self.doctest(lines, index, parent)
        if word in ("|", "__") and not self._is_markdown_table(lines, index):
            return self._line_or_target(lines, index, parent, word)
        if GRID_BORDER.match(content):
            return self._table(lines, index, parent, grid_layout(lines, index))
        if SIMPLE_TOP.match(content):
            return self._table(lines, index, parent, simple_layout(lines, index))
        return self._overlined(lines, index, parent) if is_rule(content) else 0

    def _enumerated(self, lines: list[Line], index: int, parent: Block | None) -> int:
        enumerator = enumerator_of(lines[index][2])
        if enumerator is None or not opens_item(enumerator, lines, index):
            return 0
        return self._item(lines, index, parent, enumerator, enumerator.width)

    def _item(self, lines: list[Line], index: int, parent: Block | None, kind: str | Enumerator, size: int) -> int:
        line = indent, start, content = lines[index]
        marker = content[:size].rstrip()
        if size < len(content):
            margin = len((" " * indent + content[:size]).expandtabs()) if "\t" in content else indent + size
            end = indented_end(lines, index + 1, margin - 1)
            block = [after(line, size, margin), *lines[index + 1 : end]]
        else:
            block, end = hanging(lines, index, size)
        position = 0
        if (last := self._last_item) and last[0] is lines and next_content(lines, last[1]) == index:
            previous = last[2]
            if kind == previous if isinstance(kind, str) or isinstance(previous, str) else kind.follows(previous):
                position = last[3] + 1
        number = int(kind.label) if not isinstance(kind, str) and kind.label.isdigit() else None
        item = ListItem(self.span(lines, index, end), parent, self.text[start : start + len(marker)], number, position)
        self.read(block, self.builder.add(item))
        self._last_item = (lines, end, kind, position)
        return end

    def _field(self, lines: list[Line], index: int, parent: Block | None, match: re.Match[str]) -> int:
        block, end = hanging(lines, index, match.end())
        is_field = match.re.pattern == FIELD.pattern
        if not is_field and margin_of(block) == BLANK:
            return 0
        whole, term = self.span(lines, index, end), self.group(lines[index], match, 1)
        definition = self.builder.add(Definition(whole, parent, term, is_field))
        if is_field:
            faults.check_field(self, lines[index], match)
            add_field(self.state, term, whole[match.end() :].strip() or None)
        self.read(block, definition)
        return end

    def doctest(self, lines: list[Line], index: int, parent: Block | None) -> int:
        end = index
        while end < len(lines) and lines[end][0] != BLANK:
            end += 1
        if code := dedented(self.text, lines[index:end]):
            self.builder.add(CodeBlock(self.span(lines, index, end), parent, code, "pycon", "doctest"))
        return end

    def _fence(self, lines: list[Line], index: int, parent: Block | None) -> int:
        """A fence isn't reST, but its code is still code. Bare backticks may also be a title's overline."""
        line = lines[index]
        opening, end = FENCE.match(line[2]), fence_end(lines, index)
        if opening is None or not (end or opening[2]) or (is_rule(line[2]) and len(line[2]) > 3 and end == index + 3):
            return 0
        faults.report_fence(self, line, opening[2])
        if not end:
            return index + 1
        inner = lines[index + 1 : end - 1]
        if code := dedented(self.text, inner, min(line[0], margin_of(inner))):
            label = self.group(line, opening, 2) or None
            whole = self.span(lines, index, end)
            self.builder.add(CodeBlock(whole, parent, code, opening[2].lower(), "fence", label is not None, label))
        return end

    def _is_markdown_table(self, lines: list[Line], index: int) -> bool:
        return index + 1 < len(lines) and "--" in lines[index + 1][2] and faults.is_markdown_table(lines, index)

    def _line_or_target(self, lines: list[Line], index: int, parent: Block | None, marker: str) -> int:
        end = index + 1
        while end < len(lines) and lines[index][0] < lines[end][0] < BLANK:
            end += 1
        text = self.span(lines, index, end)[len(marker) :].strip()
        if text and marker == "|":
            self.inline(text, self.builder.add(Paragraph(text, parent)))
        elif text:
            add_destination(self.state, text, parent)
        return end

    def _table(self, lines: list[Line], index: int, parent: Block | None, layout: Layout) -> int:
        whole = self.span(lines, index, layout.end)
        if layout.error:
            faults.report_table(self, *layout.error)
            self.builder.add(Opaque(whole, parent))
            return layout.end
        rows = [[self._cell(cell) for cell in row] for row in layout.rows]
        shown = [tuple([cell.strip() for cell in row]) for row in rows]
        table = Table(whole, parent, shown[0] if layout.header_rows else (), tuple(shown[layout.header_rows :]))
        self.builder.add(table)
        for row in rows:
            for cell in row:
                Scanner(self.state, cell).read_all(table)
        return layout.end

    def _cell(self, cell: Cell) -> Fragment:
        whole = self.text.text
        pieces = []
        for start, end in cell:
            line_end = whole.find("\n", end)
            pieces += [(start, start + len(whole[start:end].rstrip())), (line_end, line_end + 1)]
        return self.text.gather(pieces[:-1]) if pieces else self.text[:0]

    def _overlined(self, lines: list[Line], index: int, parent: Block | None) -> int:
        rule = lines[index][2]
        title = lines[index + 1][2] if index + 2 < len(lines) and lines[index + 2][2] == rule else ""
        if title and not is_rule(title) and (len(rule) >= 4 or width(title) <= len(rule)):
            return self._heading(lines, index, index + 3, parent)
        if len(rule) < 4:
            return 0
        faults.check_overline(self, lines, index)
        self.builder.add(Opaque(self.span(lines, index, index + 1), parent))
        return index + 1

    def _heading(self, lines: list[Line], index: int, end: int, parent: Block | None) -> int:
        styles, style = self.state.heading_styles, lines[end - 1][2][0] * (end - index)
        if style not in styles:
            # The body of a directive such as `only` doesn't set the page's order of styles.
            styles = styles if parent is None else styles.copy()
            styles.append(style)
        title = self.span(lines, end - 2, end - 1)
        plain = rendered(title.text, find_spans(title.text))
        heading = Heading(self.span(lines, index, end), parent, styles.index(style) + 1, title, plain)
        self.inline(title, self.builder.add(heading))
        self.builder.anchors.append(Anchor("target", title.replaced(plain)))
        return end

    def _text(self, lines: list[Line], index: int, parent: Block | None) -> int:
        margin, _, content = lines[index]
        end = index + 1
        if end < len(lines) and lines[end][0] != BLANK:
            indent, _, second = lines[end]
            if indent > margin:
                return self._definition(lines, index, parent)
            if is_rule(second) and (len(second) >= 4 or width(content) <= len(second)):
                return self._heading(lines, index, index + 2, parent)
            if "--" in second and self._is_markdown_table(lines, index):
                faults.report_markdown_table(self, lines[end])
            while end < len(lines) and lines[end][0] == margin and not self._interrupts(lines, end):
                end += 1
        text = self.span(lines, index, end)
        if text.text != "::":
            spans = self.inline(text, self.builder.add(Paragraph(text, parent)))
            if faults.is_suspect(text.text, content):
                faults.check_paragraph(self, lines[index:end], spans, is_top=parent is None)
        if text.text.endswith("::") and not text.text.endswith("\\::"):
            return self._literal(lines, end, margin, parent, text.text)
        return end

    def _interrupts(self, lines: list[Line], index: int) -> bool:
        """Code that docutils would take for more of the paragraph, but that is worth checking as code."""
        content = lines[index][2]
        if content[0] == "`":
            return content.startswith("```") and fence_end(lines, index) > 0
        return content.startswith(">>> ") and self.builder.owner is not None

    def _definition(self, lines: list[Line], index: int, parent: Block | None) -> int:
        end = indented_end(lines, index + 1, lines[index][0])
        term = self.span(lines, index, index + 1)
        is_text = "::" not in term.text or not check_text_line(self, lines[index], is_first=True)
        if is_text and term.text.endswith("::") and not lines[index + 1][2].startswith((">>>", ".. ", "- ", "* ")):
            faults.report_glued_literal(self, lines[index + 1])
            return self._literal(lines, index + 1, lines[index][0], parent, term.text)
        definition = self.builder.add(Definition(self.span(lines, index, end), parent, term))
        spans = self.inline(term, definition)
        if term.text.startswith(("!!! ", "<!--")):
            faults.check_paragraph(self, lines[index : index + 1], spans, is_top=False)
        self.read(lines[index + 1 : end], definition)
        return end

    def _literal(self, lines: list[Line], index: int, margin: int, parent: Block | None, introduction: str) -> int:
        start = next_content(lines, index)
        end = indented_end(lines, start, margin)
        if end == start and start < len(lines) and (quote := lines[start][2][0]) in punctuation:
            while end < len(lines) and lines[end][0] == margin and lines[end][2][0] == quote:
                end += 1
        if code := dedented(self.text, lines[start:end]):
            whole = self.span(lines, start, end)
            self.builder.add(CodeBlock(whole, parent, code, self.state.language, "literal", is_labelled=False))
            if ".. " in code.text and self.state.language not in ("rst", "rest", "restructuredtext"):
                check_literal(self, lines[start:end], introduction, None)
        return end
