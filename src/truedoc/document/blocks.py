"""The blocks that a document is made of."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from truedoc.text import Fragment


@dataclass(frozen=True, eq=False, slots=True)
class Block:
    text: Fragment
    """The whole block as written, with all that it holds."""
    parent: Block | None
    """The list item, quote or directive that holds it. Sections are no containers."""

    def ancestors(self) -> Iterator[Block]:
        block = self.parent
        while block is not None:
            yield block
            block = block.parent


@dataclass(frozen=True, eq=False, slots=True)
class Heading(Block):
    level: int
    title: Fragment
    """As written, without the markers and any `{#id}`."""
    plain: str
    """The title's text as rendered, from which generators make slugs."""
    explicit_id: str | None = None


@dataclass(frozen=True, eq=False, slots=True)
class Paragraph(Block):
    """Running text, also that of a tight list item or a reST field."""


@dataclass(frozen=True, eq=False, slots=True)
class CodeBlock(Block):
    code: Fragment
    """The content, without fences, options, indentation or container prefixes. Prompts stay."""
    language: str
    """The label in lower case, as written (`py`, `console`, `shell-session`), or the page's default; may be empty."""
    form: Literal["fence", "indented", "directive", "literal", "doctest", "cell", "script"]
    """`literal` follows `::` in reST; `doctest` is a bare `>>>` paragraph; `cell` runs with IPython's magics."""
    is_labelled: bool = True
    """False where `language` is only a default, such as Sphinx's `highlight_language`."""
    label: Fragment | None = None
    """Where the language is written."""
    options: dict[str, str] = field(default_factory=dict)
    """Directive options and fence attributes, such as `title`, `caption` and `test`."""


@dataclass(frozen=True, eq=False, slots=True)
class Directive(Block):
    """A reST or MyST directive, an admonition (`!!! note`, `:::tip`, `> [!NOTE]`), a tab or a JSX element.

    Where its body is markup, the blocks in it follow, with this as their parent.
    """

    name: str
    """In lower case, with any domain: `note`, `py:function`, `tab`."""
    argument: Fragment | None = None
    options: dict[str, Fragment] = field(default_factory=dict)
    body: Fragment | None = None
    """Dedented; None where it has none."""
    is_admonition: bool = False


@dataclass(frozen=True, eq=False, slots=True)
class ListItem(Block):
    marker: Fragment
    number: int | None
    """The number as written; None for a bullet, a letter or `#.`."""
    position: int
    """Its index in the list, as the renderer sees the list."""


@dataclass(frozen=True, eq=False, slots=True)
class Definition(Block):
    """An entry of a definition list, or a reST field. The blocks of its body follow."""

    term: Fragment
    is_field: bool = False


@dataclass(frozen=True, eq=False, slots=True)
class Table(Block):
    """A table of any syntax. The blocks of reST cells follow, with this as their parent."""

    header: tuple[Fragment, ...]
    rows: tuple[tuple[Fragment, ...], ...]
    is_implied: bool = False
    """It gathers a run of elements such as `<ParamField>`, which follow as blocks of their own."""


@dataclass(frozen=True, eq=False, slots=True)
class Quote(Block):
    """A block quote."""


@dataclass(frozen=True, eq=False, slots=True)
class Opaque(Block):
    """Something that shows on the page but holds no markup: raw HTML, mathematics, a rule, a template tag."""
