"""Gives the strings of a TOML settings file their places."""

from __future__ import annotations

from typing import Any

from truedoc.syntax.data.toml import parse_toml
from truedoc.syntax.data.tree import Mapping, Node, Scalar, Sequence
from truedoc.syntax.values import Written
from truedoc.text import Fragment, Source


def with_places(table: dict[str, Any], source: Source) -> dict[str, Any]:
    """The table that tomllib has read from a file, with `Written` keys and strings wherever the scanner agrees."""
    roots = parse_toml(Fragment.of(source, 0, len(source.text))).roots
    placed: dict[str, Any] = _placed(table, roots[0]) if roots else table
    return placed


def _placed(value: Any, node: Node) -> Any:
    if isinstance(value, str) and isinstance(node, Scalar):
        return Written.at(value, node.text.strip("\"'").location())
    if isinstance(value, list) and isinstance(node, Sequence) and len(value) == len(node.items):
        return [_placed(item, each) for item, each in zip(value, node.items, strict=True)]
    if isinstance(value, dict) and isinstance(node, Mapping) and value.keys() == {each.name for each in node.entries}:
        return {Written.at(name, key.location()): _placed(value[name], each) for name, key, each in node.entries}
    return value
