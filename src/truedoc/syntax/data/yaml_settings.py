"""Turns a YAML settings file into the values of `syntax.values`."""

from __future__ import annotations

from typing import Any

from truedoc.syntax.data.yaml_nodes import InvalidYaml, parse_document
from truedoc.syntax.values import COMPUTED, Default, Written
from truedoc.text import Source, Unreadable

_MAX_ALIASED_NODES = 100_000
_STANDARD_TAG = "tag:yaml.org,2002:"


def yaml_settings(source: Source) -> Any:
    """The file's value; None for an empty file. Raises `Unreadable`."""
    try:
        root = parse_document(source.text)
    except InvalidYaml as error:
        raise Unreadable(f"it is not valid YAML: {error.problem}", source.line_of(error.offset or 0)) from None
    if root is None:
        return None
    if "*" in source.text and _expanded_size(root, {}) > len(source.text) + _MAX_ALIASED_NODES:
        raise Unreadable(f"its aliases expand past the limit of {_MAX_ALIASED_NODES:,} values")
    return _Converter(source).value(root)


def _expanded_size(node: Any, sizes: dict[int, int]) -> int:
    """How many values a node holds with its aliases written out."""
    if node.id == "scalar":
        return 1
    if id(node) not in sizes:
        sizes[id(node)] = 1  # An alias may lead back to the node that holds it.
        children = node.value if node.id == "sequence" else [value for _, value in node.value]
        sizes[id(node)] += sum(_expanded_size(child, sizes) for child in children)
    return sizes[id(node)]


class _Converter:
    """Converts each node once, however many aliases name it."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._values: dict[int, Any] = {}

    def value(self, node: Any) -> Any:
        if id(node) not in self._values:
            self._values[id(node)] = COMPUTED  # An alias may lead back to the node that holds it.
            self._values[id(node)] = self._convert(node)
        return self._values[id(node)]

    def _convert(self, node: Any) -> Any:
        tag = node.tag.removeprefix(_STANDARD_TAG)
        if tag.startswith("python/name:"):
            return tag.removeprefix("python/name:")
        if tag.startswith("python/object/apply:"):
            return {"apply": tag.removeprefix("python/object/apply:"), **self._mapping(node)}
        if node.id == "scalar":
            return self._scalar(node, tag)
        if node.id == "mapping":
            return self._mapping(node) if tag == "map" else COMPUTED
        if tag == "!ENV" and len(node.value) > 1:
            return Default(self.value(node.value[-1]))
        return [self.value(item) for item in node.value] if tag == "seq" else COMPUTED

    def _scalar(self, node: Any, tag: str) -> Any:
        if tag == "!relative":
            return node.value or "$page_dir"
        if tag == "bool":
            return node.value.lower() in {"true", "yes", "on"}
        if tag == "int" and node.value.isdecimal():
            return int(node.value)
        # Other numbers stay as written: in settings, `3.10` is a version.
        if tag in {"str", "int", "float", "timestamp"}:
            return self._written(node)
        return None if tag == "null" else COMPUTED

    def _mapping(self, node: Any) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, item in node.value if node.id == "mapping" else ():
            value = self.value(item)
            if key.value == "<<":
                for merged in value if isinstance(value, list) else [value]:
                    if isinstance(merged, dict):
                        values = merged | values
            elif key.id == "scalar":
                values[self._written(key)] = value
        return values

    def _written(self, scalar: Any) -> Written:
        return Written.at(scalar.value, self._source.location(scalar.start_mark.index, scalar.end_mark.index))
