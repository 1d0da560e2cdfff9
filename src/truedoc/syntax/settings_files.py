"""Loads YAML and TOML settings files. A file that doesn't parse loads as None."""

from __future__ import annotations

from typing import Any

from truedoc.queries.project import Project, query
from truedoc.syntax.values import COMPUTED, Default, Written
from truedoc.text import Source

MAX_ALIASED_NODES = 100_000
_STANDARD_TAG = "tag:yaml.org,2002:"


@query
def yaml_file(project: Project, path: str) -> Any:
    """Its strings are `Written`. `!!python/name:x` gives `x`; what any other custom tag marks is `COMPUTED`."""
    source = project.source(path)
    return source and load_yaml(source)


@query
def toml_file(project: Project, path: str) -> dict[str, Any] | None:
    source = project.source(path)
    if source is None:
        return None
    import tomllib

    try:
        return tomllib.loads(source.text)
    except (ValueError, RecursionError):
        return None


def yaml_loader() -> Any:
    """PyYAML's safe loader: the fast one, where it was built with libyaml."""
    import yaml

    return getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def load_yaml(source: Source) -> Any:
    import yaml

    try:
        node = yaml.compose(source.text, yaml_loader())
        return node and _convert(node, source, {}) if not is_alias_bomb(node, source.text) else None
    except (yaml.YAMLError, RecursionError, ValueError):
        return None


def is_alias_bomb(root: Any, text: str) -> bool:
    """Whether the aliases of a composed document stand for far more nodes than its text could spell out."""
    sizes: dict[int, int] = {}

    def size(node: Any) -> int:
        if id(node) not in sizes and isinstance(node.value, list):
            sizes[id(node)] = 1
            sizes[id(node)] += sum(size(item[1] if isinstance(item, tuple) else item) for item in node.value)
        return sizes.get(id(node), 1)

    return root is not None and "*" in text and size(root) > len(text) + MAX_ALIASED_NODES


def _convert(node: Any, source: Source, done: dict[int, Any]) -> Any:
    if id(node) not in done:
        done[id(node)] = COMPUTED  # An alias may lead back to the node that holds it.
        done[id(node)] = _construct(node, source, done)
    return done[id(node)]


def _construct(node: Any, source: Source, done: dict[int, Any]) -> Any:
    tag = node.tag.removeprefix(_STANDARD_TAG)
    if tag == "seq":
        return [_convert(item, source, done) for item in node.value]
    if tag == "!ENV" and node.id == "sequence" and len(node.value) > 1:
        return Default(_convert(node.value[-1], source, done))
    if tag == "map":
        return _mapping(node, source, done)
    if tag.startswith("python/name:"):
        return tag.removeprefix("python/name:")
    if tag.startswith("python/object/apply:"):
        return {"apply": tag.removeprefix("python/object/apply:"), **_mapping(node, source, done)}
    if not isinstance(node.value, str):
        return COMPUTED
    if tag == "!relative":
        return node.value or "$page_dir"
    if tag == "bool":
        return node.value.lower() in {"true", "yes", "on"}
    if tag == "int" and node.value.isdecimal():
        return int(node.value)
    if tag in {"str", "int", "float", "timestamp"}:
        return Written.at(node.value, source.location(node.start_mark.index, node.end_mark.index))
    return None if tag == "null" else COMPUTED


def _mapping(node: Any, source: Source, done: dict[int, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, item in node.value if node.id == "mapping" else ():
        value = _convert(item, source, done)
        if key.value == "<<":
            for merged in value if isinstance(value, list) else [value]:
                values = merged | values if isinstance(merged, dict) else values
        elif isinstance(key.value, str):
            values[Written.at(key.value, source.location(key.start_mark.index, key.end_mark.index))] = value
    return values
