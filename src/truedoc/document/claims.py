"""What a document says about other pages, files and code."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from truedoc.document.blocks import Block
from truedoc.text import Fragment

FieldKind = Literal["parameter", "keyword", "attribute", "raises"]


@dataclass(frozen=True, eq=False, slots=True)
class Code:
    """Inline code: backticks, a reST literal or default role, `:code:`, `:file:`, `:command:`, `<code>`."""

    text: Fragment
    """Without the delimiters."""
    block: Block | None
    role: str = ""
    as_reference: Reference | None = None
    """What a default role such as `py:obj` makes of it. Where that leads nowhere, it shows as mere code."""


@dataclass(frozen=True, eq=False, slots=True)
class Link:
    """A URL or path: a link, an image, a link definition, a bare URL, or an `href` or `src` in raw HTML."""

    target: Fragment
    """Unescaped, but still percent-encoded, and with any template in it as written."""
    block: Block | None
    label: Fragment | None = None
    """The link's text as written."""
    is_image: bool = False
    form: Literal["markup", "html", "bare", "directive"] = "markup"
    """Generators rewrite the paths of `markup` and `directive` (`image`, `figure`), but not those of `html`."""


@dataclass(frozen=True, eq=False, slots=True)
class Reference:
    """A use of a name that something else must define."""

    kind: Literal["role", "label", "shortcut", "api", "target", "substitution", "footnote", "element"]
    """`role`: reST or MyST. `label`: a Markdown `[text][label]` or `[label][]` that the page doesn't define.
    `shortcut`: a lone `[label]` that it doesn't define. `api`: doc-builder's bracketed code. `target`: reST `name_`.
    `element`: Quarto's `@fig-till`.
    """
    target: Fragment
    """As written, with any `~`, `!`, `.` or `()`; of `title <target>`, only the target."""
    block: Block | None
    role: str = ""
    """With any domain: `ref`, `py:meth`, `external+bank:doc`."""
    label: Fragment | None = None
    """An explicit title."""
    module: str = ""
    """The current module, from `currentmodule`, `module` or `automodule`."""
    within: str = ""
    """The class whose directive holds it."""


@dataclass(frozen=True, eq=False, slots=True)
class Anchor:
    """A name that the document defines. The ids that generators make from headings are not among them."""

    kind: Literal["id", "label", "target", "substitution", "footnote"]
    """`id`: an HTML id or name, or `{#id}`. `label`: `.. _name:`, `(name)=` or `:name:`, for the whole site.
    `target`: a name for this page alone, such as `.. _name: URL`, a reST section's title or a Markdown link definition.
    """
    name: Fragment
    origin: Literal["explicit", "title", "link"] | None = None
    """In reST, whether the name is given on purpose, or comes with a section's title or the text of a link."""
    destination: str | None = None
    """In reST, the URL or the other target that it stands for."""


@dataclass(frozen=True, eq=False, slots=True)
class Include:
    """A file or page that the build pulls in."""

    form: Literal[
        "include", "literalinclude", "toctree", "snippet", "liquid", "macro", "shortcode", "import", "element", "book"
    ]
    target: Fragment
    block: Block | None
    options: dict[str, Fragment] = field(default_factory=dict)
    """Such as `lines`, `start-after`, `pyobject`, `language`, a toctree's `glob`, or a snippet's `section`."""


@dataclass(frozen=True, eq=False, slots=True)
class ApiEntry:
    """An entry of an API reference, generated from the code or written by hand."""

    tool: Literal["autodoc", "autosummary", "mkdocstrings", "doc-builder", "manual"]
    """`manual` is a Python domain directive, such as `.. function::`."""
    kind: str
    """`module`, `class`, `function`, `method` and so on, without `auto` or `py:`; empty where it isn't stated."""
    target: Fragment
    """The dotted name as written, without a signature or `~`."""
    block: Block | None
    module: str = ""
    """The current module."""
    within: str = ""
    """The class whose directive holds it."""
    signature: Fragment | None = None
    """What is written from the opening bracket on."""
    members: tuple[Fragment, ...] = ()
    """The members that it lists by name."""
    options: dict[str, str] = field(default_factory=dict)
    """Its options as written; `members` with an empty value means all of them."""


@dataclass(frozen=True, eq=False, slots=True)
class DocumentedField:
    """A parameter, attribute or exception that a docstring or a hand-written entry lists, in any style."""

    kind: FieldKind
    name: Fragment
    """Without stars or backslashes. NumPy's `a, b : int` gives two fields."""
    stars: int = 0
    type: Fragment | None = None
    description: Fragment | None = None
    entry: ApiEntry | None = None
    """The hand-written entry that holds it; None for the docstring's own."""
