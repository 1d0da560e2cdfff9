"""The one shape that every reader yields, so that a rule is written once for all formats.

Every piece of text is a `Fragment`, which knows its exact place in the file.
"""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from truedoc.document.blocks import Block, CodeBlock, Directive, Heading, Paragraph, Table
from truedoc.document.claims import Anchor, ApiEntry, Code, DocumentedField, Include, Link, Reference
from truedoc.document.page import Page
from truedoc.text import Fragment
from truedoc.text.regex import regex

_SIGN_OF_A_NAME = regex(r"[^A-Za-z0-9 \n,;'\"()?!.-]|\.\w")


class Owner(NamedTuple):
    """What a docstring belongs to."""

    module: str
    qualname: str
    """The dotted name within the module; empty for the module's own docstring."""
    kind: Literal["module", "class", "function", "attribute"]
    line: int
    """The line of the `def` or `class`."""

    @property
    def holder(self) -> str:
        """The dotted name of the class that it is or lies in; empty outside any."""
        return self.qualname if self.kind == "class" else self.qualname.rpartition(".")[0]


FaultRule = Literal["duplicate-label", "unclosed-fence", "malformed-directive", "malformed-markup", "wrong-dialect"]


@dataclass(frozen=True, eq=False, slots=True)
class Fault:
    """Markup that the renderer won't read as its author meant. Only a reader can tell; a rule reports it."""

    rule: FaultRule
    text: Fragment
    message: str
    help: str | None = None
    replacement: str | None = None
    """What to put in place of `text`."""
    is_safe: bool = False
    """The replacement is the only thing that the author can have meant."""
    replaced: Fragment | None = None
    """What the replacement stands in for, where that isn't `text`. It is empty for an insertion."""
    marker: str | None = None
    """Where the construct is sound but this renderer lacks it, the text by which an add-on would know it: `!!!`."""
    doubt: str | None = None
    """Why the author may have meant just what is written."""
    anchor: str | None = None
    """The label or id that it spoils, where the page shows nothing amiss until something points there."""
    is_minor: bool = False
    """The renderer warns of it, but shows the page as it was meant."""
    needs_whole_page: bool = False
    """A file that the page includes, or a page that includes it, may set it right."""
    needs_word_bounds: bool = False
    """It rests on reST's rule that inline markup starts and ends at the edge of a word, which a site may switch off."""


@dataclass(frozen=True, eq=False, slots=True)
class Document:
    """A page, a whole notebook, an example script, or one docstring. Every tuple is in reading order."""

    page: Page
    text: Fragment
    """All of its markup: for a docstring, unescaped and dedented; for a notebook, its cells end to end."""
    owner: Owner | None = None
    front_matter: dict[str, Any] | None = None
    blocks: tuple[Block, ...] = ()
    """Every block at every depth; a container comes before what it holds."""
    headings: tuple[Heading, ...] = ()
    code_blocks: tuple[CodeBlock, ...] = ()
    directives: tuple[Directive, ...] = ()
    tables: tuple[Table, ...] = ()
    inline_code: tuple[Code, ...] = ()
    links: tuple[Link, ...] = ()
    references: tuple[Reference, ...] = ()
    anchors: tuple[Anchor, ...] = ()
    includes: tuple[Include, ...] = ()
    api_entries: tuple[ApiEntry, ...] = ()
    fields: tuple[DocumentedField, ...] = ()
    comments: tuple[Fragment, ...] = ()
    """The text of each comment, in the page's own syntax and without its delimiters."""
    faults: tuple[Fault, ...] = ()
    templates: tuple[Fragment, ...] = ()
    """Liquid, Jinja or JSX expressions that the site expands before it reads the markup."""

    @property
    def path(self) -> str:
        return self.page.path

    def is_in_code_block(self, offset: int) -> bool:
        """Whether an offset of the file lies in one of its code blocks."""
        before = bisect_right(self.code_blocks, offset, key=lambda block: block.text.start)
        return before > 0 and offset < self.code_blocks[before - 1].text.end

    @property
    def has_names(self) -> bool:
        """Whether it may name something of the code or the repository. Rules list this in their `needs`.

        It is False only for a docstring that is one paragraph of plain words, as most are.
        """
        is_one_paragraph = self.owner is not None and len(self.blocks) == 1 and type(self.blocks[0]) is Paragraph
        return not is_one_paragraph or _SIGN_OF_A_NAME.search(self.text.text) is not None
