"""A place where a document names something in Python."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.document.blocks import Block
from truedoc.evidence.lookup import Lookup
from truedoc.python.symbols import Symbol
from truedoc.text import Fragment

Form = Literal["role", "autoref", "doc-builder", "entry", "code", "text", "member"]
"""`entry` is a hand-written Python directive. `text` is a heading or a docstring's prose. `member` is an item such as
`.total` in a list under the name of its class, or a name in a list of exports."""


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
