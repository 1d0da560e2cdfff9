"""The tree that every data format is read into. No tree is deeper than `MAX_DEPTH`, so recursion over one is safe."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from truedoc.syntax.flaws import Flaw
from truedoc.text import Fragment

MAX_DEPTH = 100
TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep"


@dataclass(eq=False, slots=True)
class Scalar:
    text: Fragment
    value: str | int | float | bool | None


@dataclass(eq=False, slots=True)
class Unstated:
    """A value that the page doesn't spell out: `...`, a placeholder, a template, a YAML alias or tagged scalar."""

    text: Fragment


@dataclass(eq=False, slots=True)
class Sequence:
    text: Fragment
    items: list[Node] = field(default_factory=list)


class Entry(NamedTuple):
    name: str
    key: Fragment
    """As written, without quotes."""
    value: Node


@dataclass(eq=False, slots=True)
class Mapping:
    text: Fragment
    entries: list[Entry] = field(default_factory=list)
    """In order, with any repeated key. An entry whose key is a placeholder is left out."""
    is_abridged: bool = False
    """It has more keys than it shows: there is a `...`, a placeholder key or a YAML merge."""


Node = Mapping | Sequence | Scalar | Unstated


class Parsed(NamedTuple):
    roots: tuple[Node, ...] = ()
    """One for each YAML document or top-level JSON value. After a flaw, JSON keeps what was read up to it."""
    flaws: tuple[Flaw, ...] = ()
    doubt: str | None = None
    """Why it can be neither read nor called wrong."""


def walk(roots: Iterable[Node]) -> Iterator[tuple[tuple[str | int, ...], Node]]:
    """Every node in reading order, with the keys and indexes that lead to it."""
    stack: list[tuple[tuple[str | int, ...], Node]] = [((), root) for root in reversed(list(roots))]
    while stack:
        path, node = stack.pop()
        yield path, node
        if isinstance(node, Mapping):
            stack += [((*path, entry.name), entry.value) for entry in reversed(node.entries)]
        elif isinstance(node, Sequence):
            stack += [((*path, index), item) for index, item in enumerate(node.items)][::-1]
