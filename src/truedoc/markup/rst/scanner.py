"""Splits reST into blocks, deciding at each line as docutils does."""

from __future__ import annotations

import re
from string import punctuation
from typing import NamedTuple

from truedoc.document.blocks import (
    Block,
    CodeBlock,
    Definition,
    Directive,
    Heading,
    ListItem,
    Opaque,
    Paragraph,
    Quote,
    Table,
)
from truedoc.document.claims import Anchor
from truedoc.markup.directives.python_domain import add_field
from truedoc.markup.rst.enumerators import ENUMERATOR, Enumerator, enumerator_of, opens_item
from truedoc.markup.rst.explicit import FIELD, read_explicit
from truedoc.markup.rst.faults import blocks as faults
from truedoc.markup.rst.faults.directives import check_literal, check_text_line
from truedoc.markup.rst.faults.neighbours import Neighbours, Stretch
from truedoc.markup.rst.faults.titles import check_lone_rule, check_title
from truedoc.markup.rst.fences import FENCE, fence_end
from truedoc.markup.rst.inline import add_destination, read_inline
from truedoc.markup.rst.lines import (
    BLANK,
    Line,
    after,
    dedented,
    hanging,
    indented_end,
    is_rule,
    margin_of,
    next_content,
    split_lines,
)
from truedoc.markup.rst.passage import Passage
from truedoc.markup.rst.spans import find_spans, rendered
from truedoc.markup.rst.tables import GRID_BORDER, SIMPLE_TOP, Cell, Layout, grid_layout, simple_layout
from truedoc.text import Fragment, Unreadable
from truedoc.text.regex import regex
from truedoc.text.width import width

MAX_DEPTH = 80
# From this length on, docutils takes a row of marks for an underline or transition, however long the title is.
_SURE_RULE = 4
_MARKS = frozenset(punctuation + "•‣⁃")
_BULLET = regex(r"[-*+•‣⁃](?:\s+|$)")
_OPTION = r"(?:[-+][a-zA-Z0-9](?: ?{0})?|(?:--|/)[a-zA-Z0-9][\w-]*(?:[ =]{0})?)".format(r"(?:[a-zA-Z][\w-]*|<[^<>]+>)")
_OPTIONS = regex(rf"({_OPTION}(?:, {_OPTION}){{0,20}})(?:  +|$)")
_CARDS = ("card", "grid-item-card")
_CARD_DIVIDER = regex(r"\^{3,}+|\+{3,}+")


def _without_dividers(lines: list[Line], margin: int) -> list[Line]:
    """A card's body with blanks for the rows that end its header and start its footer, which it cuts out itself."""
    return [
        Line(BLANK, line.start, "") if line.indent == margin and _CARD_DIVIDER.fullmatch(line.content) else line
        for line in lines
    ]


_LITERAL_BACKTICK = "`" * 5
"""An inline literal that holds one backtick. It looks like the opening of a fence."""


class _Item(NamedTuple):
    """A list item that has been read."""

    container: list[Line]
    end: int
    kind: str | Enumerator
    """Its bullet, or its enumerator."""
    position: int

    def is_followed_by(self, kind: str | Enumerator, lines: list[Line], index: int) -> bool:
        """Whether the item that starts at `lines[index]` is the next of the same list."""
        if lines is not self.container or next_content(lines, self.end) != index:
            return False
        if isinstance(kind, str) or isinstance(self.kind, str):
            return kind == self.kind
        return kind.follows(self.kind)


class Scanner:
    """Reads the blocks of one passage.

    Each method that reads a block takes the lines of its container and the index of the block's first line. It returns
    the index after the block, or 0 where the line turns out to start no such block.
    """

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.state = passage.state
        self.builder = passage.builder
        self.text = passage.text
        self._last_item: _Item | None = None

    def read_all(self, parent: Block | None) -> None:
        lines = split_lines(self.text.text)
        self.read(lines, parent, 0 if parent is None else None)

    def read(self, lines: list[Line], parent: Block | None, margin: int | None = None) -> None:
        """Adds the blocks of a container's lines. What is indented beyond `margin` is a quote."""
        index = next_content(lines, 0)
        if self.state.depth > MAX_DEPTH and index < len(lines):
            line = self.text.location(lines[index].start).line
            raise Unreadable(f"its blocks are nested more than {MAX_DEPTH} deep, which is the limit", line)
        margin = margin_of(lines) if margin is None else margin
        if isinstance(parent, Directive) and parent.name in _CARDS:
            lines = _without_dividers(lines, margin)
            index = next_content(lines, index)
        self.state.depth += 1
        blocks = self.builder.blocks
        # A glossary reads its own body, in which several terms may share a definition.
        is_glossary = isinstance(parent, Directive) and parent.name == "glossary"
        neighbours = None if self.builder.owner or is_glossary else Neighbours(self.passage, lines)
        while index < len(lines):
            blocks_before, faults_before = len(blocks), len(self.builder.faults)
            end = self._block(lines, index, margin, parent)
            if neighbours:
                block = blocks[blocks_before] if len(blocks) > blocks_before else None
                neighbours.add(Stretch(index, end, block, faults_before))
            index = next_content(lines, end)
        self.state.depth -= 1

    def _block(self, lines: list[Line], index: int, margin: int, parent: Block | None) -> int:
        indent, _, content = lines[index]
        if indent > margin:
            end = indented_end(lines, index, margin)
            self.read(lines[index:end], self.builder.add(Quote(self.passage.span(lines, index, end), parent)))
            return end
        end = self._marked(lines, index, parent) if content[0] in _MARKS else 0
        if not end and ENUMERATOR.match(content):
            end = self._enumerated(lines, index, parent)
        return end or self._text(lines, index, parent)

    def _marked(self, lines: list[Line], index: int, parent: Block | None) -> int:
        """Read a block that starts with punctuation, or return 0 where it is only text."""
        content = lines[index].content
        word = content.split(None, 1)[0]
        if word == "..":
            return read_explicit(self.passage, lines, index, parent, self.read)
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
        enumerator = enumerator_of(lines[index].content)
        if enumerator is None or not opens_item(enumerator, lines, index):
            return 0
        return self._item(lines, index, parent, enumerator, enumerator.width)

    def _item(self, lines: list[Line], index: int, parent: Block | None, kind: str | Enumerator, size: int) -> int:
        """Reads a list item whose marker, with the blanks after it, is `size` characters long."""
        line = indent, start, content = lines[index]
        marker = content[:size].rstrip()
        if size < len(content):
            margin = len((" " * indent + content[:size]).expandtabs()) if "\t" in content else indent + size
            end = indented_end(lines, index + 1, margin - 1)
            block = [after(line, size, margin), *lines[index + 1 : end]]
        else:
            block, end = hanging(lines, index, size)
        last = self._last_item
        position = last.position + 1 if last and last.is_followed_by(kind, lines, index) else 0
        number = int(kind.label) if not isinstance(kind, str) and kind.label.isdigit() else None
        item = ListItem(
            self.passage.span(lines, index, end), parent, self.text[start : start + len(marker)], number, position
        )
        self.read(block, self.builder.add(item))
        self._last_item = _Item(lines, end, kind, position)
        return end

    def _field(self, lines: list[Line], index: int, parent: Block | None, match: re.Match[str]) -> int:
        """Reads a field such as `:param sku:`, or an entry of a list of options."""
        block, end = hanging(lines, index, match.end())
        is_field = match.re.pattern == FIELD.pattern
        if not is_field and margin_of(block) == BLANK:
            return 0
        whole, term = self.passage.span(lines, index, end), self.passage.group(lines[index], match, 1)
        definition = self.builder.add(Definition(whole, parent, term, is_field))
        if is_field:
            faults.check_field(self.passage, lines[index], match)
            add_field(self.state, term, whole[match.end() :].strip() or None)
        self.read(block, definition)
        return end

    def doctest(self, lines: list[Line], index: int, parent: Block | None) -> int:
        end = index
        while end < len(lines) and lines[end].indent != BLANK:
            end += 1
        if code := dedented(self.text, lines[index:end]):
            self.builder.add(CodeBlock(self.passage.span(lines, index, end), parent, code, "pycon", "doctest"))
        return end

    def _fence(self, lines: list[Line], index: int, parent: Block | None) -> int:
        """Reads a Markdown fence, which isn't reST but still holds code.

        Returns 0 for backticks that overline a title.
        """
        line = lines[index]
        opening, end = FENCE.match(line.content), fence_end(lines, index)
        if (
            opening is None
            or not (end or opening[2])
            or (is_rule(line.content) and len(line.content) > 3 and end == index + 3)
        ):
            return 0
        if not end and opening[1] == _LITERAL_BACKTICK:
            return 0
        faults.report_fence(self.passage, line, opening[2])
        if not end:
            return index + 1
        inner = lines[index + 1 : end - 1]
        if code := dedented(self.text, inner, min(line.indent, margin_of(inner))):
            label = self.passage.group(line, opening, 2) or None
            whole = self.passage.span(lines, index, end)
            self.builder.add(
                CodeBlock(whole, parent, code, opening[2].lower(), "fence", is_labelled=label is not None, label=label)
            )
        return end

    def _is_markdown_table(self, lines: list[Line], index: int) -> bool:
        return index + 1 < len(lines) and "--" in lines[index + 1].content and faults.is_markdown_table(lines, index)

    def _line_or_target(self, lines: list[Line], index: int, parent: Block | None, marker: str) -> int:
        """Reads a line of a line block, after `|`, or an anonymous target, after `__`."""
        end = index + 1
        while end < len(lines) and lines[index].indent < lines[end].indent < BLANK:
            end += 1
        text = self.passage.span(lines, index, end)[len(marker) :].strip()
        if text and marker == "|":
            read_inline(self.state, text, self.builder.add(Paragraph(text, parent)))
        elif text:
            add_destination(self.state, text, parent)
        if marker == "__":
            self.state.anonymous_targets.append(self.passage.content(lines[index]))
        return end

    def _table(self, lines: list[Line], index: int, parent: Block | None, layout: Layout) -> int:
        whole = self.passage.span(lines, index, layout.end)
        if layout.error:
            faults.report_table(self.passage, *layout.error)
            self.builder.add(Opaque(whole, parent))
            return layout.end
        rows = [[self._cell(cell) for cell in row] for row in layout.rows]
        shown = [tuple([cell.strip() for cell in row]) for row in rows]
        table = Table(whole, parent, shown[0] if layout.header_rows else (), tuple(shown[layout.header_rows :]))
        self.builder.add(table)
        for row in rows:
            for cell in row:
                Scanner(Passage(self.state, cell)).read_all(table)
        return layout.end

    def _cell(self, cell: Cell) -> Fragment:
        whole = self.text.text
        pieces = []
        for start, end in cell:
            line_end = whole.find("\n", end)
            pieces += [(start, start + len(whole[start:end].rstrip())), (line_end, line_end + 1)]
        return self.text.gather(pieces[:-1]) if pieces else self.text[:0]

    def _overlined(self, lines: list[Line], index: int, parent: Block | None) -> int:
        """Reads a heading that starts with its overline, or a transition."""
        rule = lines[index].content
        title = lines[index + 1].content if index + 2 < len(lines) and lines[index + 2].content == rule else ""
        if title and not is_rule(title) and (len(rule) >= _SURE_RULE or width(title) <= len(rule)):
            return self._heading(lines, index, index + 3, parent)
        if len(rule) < _SURE_RULE:
            return 0
        check_lone_rule(self.passage, lines, index, parent)
        self.builder.add(Opaque(self.passage.span(lines, index, index + 1), parent))
        return index + 1

    def _heading(self, lines: list[Line], index: int, end: int, parent: Block | None) -> int:
        styles, style = self.state.heading_styles, lines[end - 1].content[0] * (end - index)
        if style not in styles:
            # The body of a directive such as `only` doesn't set the page's order of styles.
            styles = styles if parent is None else styles.copy()
            styles.append(style)
        title = self.passage.span(lines, end - 2, end - 1)
        plain = rendered(title.text, find_spans(title.text))
        heading = Heading(self.passage.span(lines, index, end), parent, styles.index(style) + 1, title, plain)
        check_title(self.passage, lines[index:end], parent)
        read_inline(self.state, title, self.builder.add(heading))
        self.builder.anchors.append(Anchor("target", title.replaced(plain), "title"))
        return end

    def _text(self, lines: list[Line], index: int, parent: Block | None) -> int:
        """Reads a paragraph with any literal block after it, a definition, or an underlined heading."""
        margin, _, content = lines[index]
        end = index + 1
        if end < len(lines) and lines[end].indent != BLANK:
            indent, _, second = lines[end]
            if indent > margin:
                return self._definition(lines, index, parent)
            if is_rule(second) and (len(second) >= _SURE_RULE or width(content) <= len(second)):
                return self._heading(lines, index, index + 2, parent)
            if "--" in second and self._is_markdown_table(lines, index):
                faults.report_markdown_table(self.passage, lines[end])
            while end < len(lines) and lines[end].indent == margin and not self._interrupts(lines, end):
                end += 1
        text = self.passage.span(lines, index, end)
        faults_before = len(self.builder.faults)
        if text.text != "::":
            spans = read_inline(self.state, text, self.builder.add(Paragraph(text, parent)))
            if faults.is_suspect(text.text, content):
                # Where a line has fallen out of a list, the items after it are only a symptom.
                checked = index + 1 if self._follows_item(lines, index) else end
                faults.check_paragraph(self.passage, lines[index:checked], spans, parent)
        if not text.text.endswith("::") or text.text.endswith("\\::"):
            return end
        code_end = self._literal(lines, end, margin, parent, text.text)
        if len(self.builder.faults) == faults_before:
            faults.check_announced_code(self.passage, text, lines[end:code_end])
        return code_end

    def _follows_item(self, lines: list[Line], index: int) -> bool:
        """Whether a line of a page comes right under a list item, with no blank line."""
        last = self._last_item
        return self.builder.owner is None and last is not None and last.container is lines and last.end == index

    def _interrupts(self, lines: list[Line], index: int) -> bool:
        """Whether the line opens code that is worth checking, though docutils takes it for more of the paragraph."""
        content = lines[index].content
        if content[0] == "`":
            return content.startswith("```") and fence_end(lines, index) > 0
        return content.startswith(">>> ") and self.builder.owner is not None

    def _definition(self, lines: list[Line], index: int, parent: Block | None) -> int:
        end = indented_end(lines, index + 1, lines[index].indent)
        term = self.passage.span(lines, index, index + 1)
        is_text = "::" not in term.text or not check_text_line(self.passage, lines[index], is_first=True)
        if is_text and term.text.endswith("::") and not faults.reads_as_definition(lines[index + 1 : end]):
            faults.report_glued_literal(self.passage, lines[index + 1])
            return self._literal(lines, index + 1, lines[index].indent, parent, term.text)
        definition = self.builder.add(Definition(self.passage.span(lines, index, end), parent, term))
        spans = read_inline(self.state, term, definition)
        if term.text.startswith(("!!! ", "<!--")):
            faults.check_paragraph(self.passage, lines[index : index + 1], spans, definition)
        self.read(lines[index + 1 : end], definition)
        return end

    def _literal(self, lines: list[Line], index: int, margin: int, parent: Block | None, introduction: str) -> int:
        """Reads the code that a paragraph's `::` announces, if any follows."""
        start = next_content(lines, index)
        end = indented_end(lines, start, margin)
        if end == start and start < len(lines) and (quote := lines[start].content[0]) in punctuation:
            while end < len(lines) and lines[end].indent == margin and lines[end].content[0] == quote:
                end += 1
        if code := dedented(self.text, lines[start:end]):
            whole = self.passage.span(lines, start, end)
            self.builder.add(CodeBlock(whole, parent, code, self.state.language, "literal", is_labelled=False))
            if ".. " in code.text and self.state.language not in ("rst", "rest", "restructuredtext"):
                check_literal(self.passage, lines[start:end], introduction, None)
        return end if end > start else index
