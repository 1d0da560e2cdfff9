"""A config as OmegaConf holds it, and how one is merged into another. A node is never changed, so trees share parts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from truedoc.syntax.values import Written
from truedoc.text import Location
from truedoc.text.regex import regex

DEEPEST_KEY = 50
MANDATORY = "???"

_NUMBER = regex(r"[-+]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:[eE][-+]?\d{1,3})?")

Kind = Literal["mapping", "list", "value", "null", "mandatory", "interpolation", "unknown"]


class Members(NamedTuple):
    """The names of an enum's members, by which OmegaConf knows them."""

    enum: str
    names: tuple[str, ...]


class Node(NamedTuple):
    kind: Kind
    location: Location
    """Of its key."""
    children: dict[str, Node] = {}  # noqa: RUF012
    """A list's are named by their indexes. A field of a dataclass's type has that class's even while it is unset."""
    value: str | int | float | bool | None = None
    """A value, the text of an interpolation, or why it is unknown."""
    open_to: str | None = None
    """Why a mapping may have further keys."""
    declared_type: str | Members | None = None
    """`int`, `float`, `bool` or an enum, where a structured config holds the value to that."""


def unknown(location: Location, reason: str) -> Node:
    return Node("unknown", location, value=reason)


def node_of(value: Any, location: Location, depth: int = 0) -> Node:
    """The node for a value of a YAML file, as `syntax.settings_files` gives it."""
    if depth > DEEPEST_KEY:
        return unknown(location, f"it is nested more than {DEEPEST_KEY} deep")
    # The keys that stand for a `!!python/object/apply` tag are written nowhere.
    if isinstance(value, dict) and all(isinstance(key, Written) for key in value):
        return Node(
            "mapping", location, {str(key): node_of(item, key.location, depth + 1) for key, item in value.items()}
        )
    if isinstance(value, list):
        return list_of([node_of(item, location, depth + 1) for item in value], location)
    if isinstance(value, Written) and _NUMBER.fullmatch(value):
        return scalar(int(value) if value.lstrip("+-").isdecimal() else float(value), location)
    if value is None or isinstance(value, (str, int)):
        return scalar(str(value) if isinstance(value, str) else value, location)
    return unknown(location, "its value has a tag, or holds itself")


def scalar(value: str | int | float | bool | None, location: Location) -> Node:
    if value is None:
        return Node("null", location)
    if value == MANDATORY:
        return Node("mandatory", location)
    return Node("interpolation" if isinstance(value, str) and "${" in value else "value", location, value=value)


def list_of(items: Sequence[Node], location: Location) -> Node:
    return Node("list", location, {str(index): item for index, item in enumerate(items)})


def nested(path: Sequence[str], node: Node) -> Node:
    """A mapping that has the node under this path."""
    for name in reversed(path):
        node = Node("mapping", node.location, {name: node})
    return node


def merged(old: Node, new: Node) -> Node:
    """What `OmegaConf.merge` makes of two nodes. Mappings add up, `???` leaves a value alone, and all else replaces."""
    if old.kind == "unknown":
        return old
    if new.kind == "mandatory" and not (new.children and old.kind in ("mapping", "mandatory")):
        return old._replace(declared_type=new.declared_type or old.declared_type)
    if new.kind == "mandatory":
        return merged(new._replace(kind=old.kind), old) if old.kind == "mapping" else new
    if new.kind != "mapping":
        is_unset = new.kind == "null" and old.kind in ("mapping", "mandatory", "null")
        if is_unset and old.children:
            # Were it a dataclass, its fields would come back with the next mapping.
            return new._replace(open_to="it was a mapping before it was set to null")
        return new._replace(declared_type=new.declared_type or old.declared_type)
    if old.kind == "interpolation":
        return unknown(new.location, f"it is merged into `{old.value}`")
    children = {} if old.kind == "list" else dict(old.children)
    for name, child in new.children.items():
        children[name] = merged(children[name], child) if name in children else child
    return Node("mapping", new.location, children, open_to=old.open_to or new.open_to)


def at(root: Node, path: Sequence[str]) -> Node | None:
    for name in path:
        if name not in root.children:
            return None
        root = root.children[name]
    return root


def walk(node: Node, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Node]]:
    """The node and all that mappings hold below it, each with its path."""
    yield path, node
    for name, child in node.children.items() if node.kind == "mapping" else ():
        yield from walk(child, (*path, name))
