"""A place where a document names something in Python."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.document.blocks import Block
from truedoc.evidence.lookup import Lookup
from truedoc.python.symbols import Symbol
from truedoc.text import Fragment

Form = Literal["role", "autoref", "doc-builder", "entry", "code", "text", "member", "heading", "string"]
"""`entry` is a hand-written Python directive. `text` is a heading or a docstring's prose. `member` is an item such as
`.total` in a list under the name of its class, a row of a table of its members, or a name in a list of exports.
`heading` is a bare name in a heading or a signature, under the heading of its module or class. `string` is a value in a
block."""


class Meaning(NamedTuple):
    name: str
    """The absolute dotted name that was found or most likely meant; as written, where there is no telling."""
    answer: Lookup[Symbol]


class PythonReference(NamedTuple):
    text: Fragment
    """The dotted name alone, without `~`, `@`, a leading dot or brackets."""
    form: Form
    block: Block | None
    name: str
    """See `Meaning.name`."""
    answer: Lookup[Symbol]
    """What only a hand-written entry defines is found as `Opaque`."""
    support: str | None = None
    """What agrees that a miss is a mistake, where only the way it was found can tell."""
    cause: str | None = None
    """The references that stand or fall with it, where its form and name don't say."""
    home: str | None = None
    """The class's member that a miss stands for."""

    @property
    def is_link(self) -> bool:
        return self.form in ("role", "autoref", "doc-builder")

    @property
    def is_prose(self) -> bool:
        return self.form in ("code", "text")

    @property
    def is_called(self) -> bool:
        """Whether it is written as a call or a decorator."""
        source = self.text.source.text
        return source.startswith("(", self.text.end) or source.endswith("@", 0, self.text.start)

    def may_bend(self, part: str) -> bool:
        """Whether a sentence may have inflected this part of the name: it is the last, and isn't used as code.

        A cross-reference is written to be looked up, so there only a class is read as a noun.
        """
        if self.is_link and not part[:1].isupper():
            return False
        is_assigned = self.text.source.text.startswith(("=", " = ", "["), self.text.end)
        is_last = self.text.text.rpartition(".")[2] == part
        return is_last and (self.is_link or self.is_prose) and not (self.is_called or is_assigned)

    @property
    def names_a_class(self) -> bool:
        return any(part[:1].isupper() and not part.isupper() for part in self.text.text.split("."))

    @property
    def looks_like_python(self) -> bool:
        """Whether it is called or names a class. `shop.till.size` may as well be a key."""
        return self.is_called or self.names_a_class
