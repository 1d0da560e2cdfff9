"""Runs the steps of the reader over a text, and over each body that they find in it."""

from __future__ import annotations

from truedoc.document.blocks import Block, Paragraph
from truedoc.markup.builder import DocumentBuilder
from truedoc.markup.markdown import imported_files, shortcodes
from truedoc.markup.markdown.carve import carve
from truedoc.markup.markdown.events import parse
from truedoc.markup.markdown.front_matter import read_front_matter
from truedoc.markup.markdown.inline import read_inline
from truedoc.markup.markdown.reading import Reading, require_shallow
from truedoc.markup.markdown.region import Region
from truedoc.markup.markdown.templates import mask_templates
from truedoc.markup.markdown.walk import walk
from truedoc.text import Fragment
from truedoc.text.regex import regex

_PLAIN_LINE = r"[A-Za-z][^\n`\[\]<{|:#$]*+"
_PLAIN_TEXT = regex(rf"(?!import |export |www\.)(?:{_PLAIN_LINE}\n*+)++")
_PARAGRAPH = regex(r"[^\n]++(?:\n[^\n]++)*+")
# pyromark takes a lone CR for a line ending, and can't be given a surrogate.
_UNPARSABLE = regex("[\r\0\ud800-\udfff]")


class PageReading(Reading):
    """Reads one or more pieces that share their link definitions: call `read_text` on each, then `finish`."""

    def __init__(self, builder: DocumentBuilder) -> None:
        super().__init__(builder)
        self._depth = 0

    def read_text(self, text: Fragment, parent: Block | None, *, has_front_matter: bool = False) -> None:
        if has_front_matter:
            text = text[read_front_matter(self, text) :]
        mask = mask_templates(self, text)
        self.read(Region(text, mask if self.builder.page.kind == "text" else _UNPARSABLE.sub(" ", mask)), parent)
        if has_front_matter and self.flavour.dialect == "github" and self.builder.page.site is None:
            imported_files.add_book_includes(self.builder, text)

    def read(self, region: Region, parent: Block | None) -> None:
        if _PLAIN_TEXT.fullmatch(region.mask):
            for match in _PARAGRAPH.finditer(region.mask):
                self.builder.add(Paragraph(region.text[match.start() : region.trimmed_end(*match.span())], parent))
            return
        require_shallow(self._depth, region.text, 0)
        self._depth += 1
        walk(self, region, carve(self, region), parent)
        self._depth -= 1

    def read_title(self, region: Region, block: Block) -> None:
        read_inline(self, region, parse(region.mask), 0, len(region.mask), block)

    def finish(self) -> None:
        if self.flavour.dialect == "hugo":
            shortcodes.add_links(self.builder)
        if self.flavour.dialect == "vitepress":
            imported_files.add_includes(self.builder)
        self.builder.references += [reference for label, reference in self.uses if label not in self.labels]
