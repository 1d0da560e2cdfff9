"""Cuts a docstring into sections and fields, and hands the text between and within them to its markup's reader."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from truedoc.document.blocks import Block, CodeBlock, Definition, Paragraph
from truedoc.document.claims import FieldKind
from truedoc.markup.builder import DocumentBuilder
from truedoc.markup.directives.python_domain import add_field
from truedoc.markup.directives.state import DirectiveState
from truedoc.markup.docstrings.extents import flush_list_end, google_end, is_numpy_header, numpy_end, session_end
from truedoc.markup.docstrings.items import GOOGLE_ITEM, NUMPY_ITEM, SECTIONS, Item, is_remark
from truedoc.markup.rst.explicit import FIELD
from truedoc.markup.rst.faults.blocks import report_glued_field
from truedoc.markup.rst.fences import fence_end
from truedoc.markup.rst.inline import read_inline
from truedoc.markup.rst.lines import (
    BLANK,
    Line,
    after,
    dedented,
    hanging,
    indented_end,
    margin_of,
    next_content,
    span,
    split_lines,
)
from truedoc.markup.rst.passage import Passage
from truedoc.markup.rst.scanner import MAX_DEPTH, Scanner
from truedoc.text import Fragment
from truedoc.text.regex import regex

if TYPE_CHECKING:
    from truedoc.markup.markdown.page import PageReading

_MARKUP = regex(r"[`*|\[<{\\:#]|_(?!\w)|\n(?![A-Za-z]{2}(?![.)]))|----|====|~~~")
_PROSE_START = regex(r"[A-Za-z]++(?![.)] )")
_HEADER = regex(r"(?:#{1,6} |\*\*)?([A-Za-z][A-Za-z ]{1,20}?) ?(?::\*\*|\*\*:?|::?)?")
_SPHINX_FIELD = regex(
    r":(?:param|parameter|arg|argument|key|keyword|kwarg|type|raises?|except|exception|returns?|rtype|yields?|ytype"
    r"|[ic]?var|vartype|meta)[ :]"
)
_ROLE_AS_LINK = regex(r":\w+:`[\w.-]+`__?")
_HOLDS_BLOCK = (".. ", "!!! ", "??? ", "???+ ", "=== ")
_CODE_START = regex(r"import \w|from [\w.]+ import |[\w.]+(?:, \w+)* = |[\w.]+\(|@\w|(?:with|def|class) .*:$")
_LONGEST_HEADER = 29
_DEEPEST_SECTION = MAX_DEPTH // 4


def is_bare_prose(text: str) -> bool:
    """Whether a text is one paragraph that holds no markup in any dialect."""
    return _MARKUP.search(text) is None and _PROSE_START.match(text) is not None


class SectionReader:
    """Reads one docstring.

    Each method that reads a section returns the index of the line after it, or 0 where there is no section.
    """

    def __init__(self, builder: DocumentBuilder, text: Fragment) -> None:
        self.builder = builder
        self.text = text
        self.state = DirectiveState(builder)
        self.is_markdown = builder.page.dialect not in ("rst", "plain")
        self.passage = Passage(self.state, text)
        self.scanner = Scanner(self.passage)
        self.depth = 0
        self._reading: PageReading | None = None

    def read_all(self) -> None:
        self._read(split_lines(self.text.text), None)
        if self._reading:
            self._reading.finish()

    def _read(self, lines: list[Line], parent: Block | None) -> None:
        self.depth += 1
        done = index = 0
        while index < len(lines) and self.depth < _DEEPEST_SECTION:
            indent, _, content = lines[index]
            if content.startswith(("```", "~~~")) and (end := fence_end(lines, index)):
                index = end
            elif content.startswith(">>> ") and not self.is_markdown:
                index = session_end(lines, index)
            elif self._opens_block(content):
                index = max(index + 1, indented_end(lines, index + 1, indent))
            elif content and (end := self._section(lines, index, parent)):
                self._markup(lines[done:index], parent)
                done = index = end
            else:
                index += 1
        self._markup(lines[done:], parent)
        self.depth -= 1

    def _opens_block(self, content: str) -> bool:
        """Whether what is indented under a line belongs to a directive or a literal block, and so holds no section."""
        if content.endswith("::") and content[0] != ":":
            return not (self.is_markdown and content[:-2].lower() in SECTIONS)
        return content.startswith(_HOLDS_BLOCK)

    def _markup(self, lines: list[Line], parent: Block | None) -> None:
        """Hands lines that hold no section to the reader of the docstring's markup."""
        if margin_of(lines) == BLANK:
            return
        if not self.is_markdown:
            self.scanner.read(lines, parent)
        elif text := dedented(self.text, lines):
            if is_bare_prose(text.text.rstrip()):
                self.builder.add(Paragraph(text.strip(), parent))
            else:
                self._markdown(text, parent)

    def _markdown(self, text: Fragment, parent: Block | None) -> None:
        if self._reading is None:
            from truedoc.markup.markdown.page import PageReading

            self._reading = PageReading(self.builder)
        self._reading.read_text(text, parent)

    def _section(self, lines: list[Line], index: int, parent: Block | None) -> int:
        line = lines[index]
        content = line.content
        if content[0] == ":":
            return self._sphinx_field(lines, index, parent)
        if content.startswith(">>> ") and self.is_markdown:
            return self.scanner.doctest(lines, index, parent)
        header = _HEADER.fullmatch(content) if len(content) <= _LONGEST_HEADER else None
        if header is None or header[1].lower() not in SECTIONS:
            return 0
        title = self.passage.group(line, header, 1)
        if is_numpy_header(lines, index):
            start, end, pattern = index + 2, numpy_end(lines, index), NUMPY_ITEM
        elif content == title.text:
            return 0
        else:
            start, end, pattern = index + 1, google_end(lines, index), GOOGLE_ITEM
        kind = SECTIONS[title.text.lower()]
        if end == index + 1:
            end = flush_list_end(lines, index) if kind else 0
        if end:
            section = self.builder.add(Definition(span(self.text, line, lines[end - 1]), parent, title))
            self._body(lines[start:end], section, kind, pattern)
        return end

    def _body(self, lines: list[Line], section: Definition, kind: FieldKind | None, pattern: re.Pattern[str]) -> None:
        """Reads what stands under a section's title. `pattern` matches an item in the section's style."""
        title = section.term.text.lower()
        if kind:
            self._items(lines, section, kind, pattern)
        elif title.startswith(("example", "usage")) and (code := self._unmarked_code(lines)):
            self.builder.add(CodeBlock(code, section, code, self.state.language, "indented", is_labelled=False))
        elif title.startswith(("return", "yield")) and pattern is GOOGLE_ITEM:
            self._returns(lines[next_content(lines, 0) :], section)
        elif title == "see also" and pattern is NUMPY_ITEM:
            self._see_also(lines, section)
        else:
            self._read(lines, section)

    def _see_also(self, lines: list[Line], section: Definition) -> None:
        """Reads a "See Also" section, where a stray underscore after an entry is no fault.

        Napoleon rebuilds each entry from its role and name, so the underscore is never shown.
        """
        faults, count = self.builder.faults, len(self.builder.faults)
        self._read(lines, section)
        ends = {span(self.text, line, line).end for line in lines if _ROLE_AS_LINK.fullmatch(line.content)}
        faults[count:] = [fault for fault in faults[count:] if fault.text.end not in ends]

    def _returns(self, lines: list[Line], section: Definition) -> None:
        # After `type: text`, deeper lines only continue the text.
        if (
            ": " in lines[0].content
            and margin_of(lines[1:]) > lines[0].indent
            and not lines[0].content.startswith((".. ", "- "))
        ):
            lines = _description(lines, 0)
        self._read(lines, section)

    def _unmarked_code(self, lines: list[Line]) -> Fragment | None:
        """The lines of an "Examples" section, where they are bare code with no prompt, fence or directive."""
        if not _CODE_START.match(lines[min(next_content(lines, 0), len(lines) - 1)].content if lines else ""):
            return None
        if any(content.startswith((">>>", "```", ".. ")) or content.endswith("::") for _, _, content in lines):
            return None
        return dedented(self.text, lines)

    def _sphinx_field(self, lines: list[Line], index: int, parent: Block | None) -> int:
        line = lines[index]
        if not _SPHINX_FIELD.match(line.content) or not (match := FIELD.match(line.content)):
            return 0
        if not self.is_markdown:
            report_glued_field(self.passage, lines, index, match)
        block, end = hanging(lines, index, match.end())
        whole, term = span(self.text, line, lines[end - 1]), self.passage.group(line, match, 1)
        add_field(self.state, term, whole[match.end() :].strip() or None)
        self._markup(block, self.builder.add(Definition(whole, parent, term, is_field=True)))
        return end

    def _items(self, lines: list[Line], section: Block, kind: FieldKind, pattern: re.Pattern[str]) -> None:
        """Reads a list of parameters, attributes or exceptions, with the remarks between its items."""
        starts = self._item_starts(lines, pattern)
        self._read(lines[: starts[0][0] if starts else None], section)
        for (start, is_item), (end, _) in zip(starts, [*starts[1:], (len(lines), False)], strict=False):
            block = lines[start:end]
            while block[-1].indent == BLANK:
                block.pop()
            text = span(self.text, block[0], block[-1])
            if not is_item or not (match := pattern.match(text.text)):
                self._read(block, section)
                continue
            self.builder.fields += Item(kind, text, match).fields()
            item = self.builder.add(Definition(text, section, text.group(match, "names"), is_field=True))
            if match["type"] and "`" in match["type"]:
                self._type(text.group(match, "type"), item)
            # A long type may run over several lines.
            reached = block[0].start + match.end()
            first = max(number for number, line in enumerate(block) if line.start <= reached)
            self._read(_description(block[first:], reached - block[first].start), item)

    def _item_starts(self, lines: list[Line], pattern: re.Pattern[str]) -> list[tuple[int, bool]]:
        """The index of each line that starts an item or a remark between items, and whether it is an item."""
        starts: list[tuple[int, bool]] = []
        margin, fenced, bulleted = BLANK, 0, None
        for index, (indent, start, content) in enumerate(lines):
            if content.startswith(("```", "~~~")) and index >= fenced:
                fenced = fence_end(lines, index)
            if indent > margin or index < fenced or not content:
                continue
            margin = indent
            match = pattern.match(self.text.text, start, lines[-1].start + len(lines[-1].content))
            stands_alone = indented_end(lines, index + 1, indent) == index + 1
            if stands_alone and content[:-1].lower() in SECTIONS and content[0].isupper() and content[-1] == ":":
                return [*starts, (index, False)]
            if match and not is_remark(match["names"]):
                has_bullet = pattern is GOOGLE_ITEM and match["bullet"] is not None
                is_bare = pattern is NUMPY_ITEM and ":" not in content and stands_alone
                bulleted = has_bullet if bulleted is None else bulleted
                if has_bullet == bulleted and not is_bare:
                    starts.append((index, True))
                    continue
            if index and lines[index - 1].indent != margin:
                starts.append((index, False))
        return starts

    def _type(self, text: Fragment, item: Block) -> None:
        """Reads an item's type, which may refer to classes. Its shorthand is no markup mistake."""
        faults = len(self.builder.faults)
        if self.is_markdown:
            self._markdown(text, item)
        else:
            read_inline(self.state, text, item)
        del self.builder.faults[faults:]


def _description(lines: list[Line], width: int) -> list[Line]:
    """The text after an item's name, lined up with the lines that continue it."""
    rest = lines[1:]
    margin = margin_of(rest)
    if margin == BLANK:
        margin = lines[0].indent
    elif lines[0].content.endswith("::") and rest[next_content(rest, 0)].indent == margin:
        # All that follows is the literal block. Where prose resumes less deep, that is the item's margin.
        margin -= 1
    return [after(lines[0], width, margin), *rest]
