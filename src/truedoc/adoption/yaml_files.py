"""Reads and adds to YAML as text, so that comments and layout stay. Each addition is parsed again to prove it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from textwrap import indent
from typing import Any

import yaml

from truedoc.adoption.additions import Addition, LeftAlone, TextFile
from truedoc.syntax.data.yaml_nodes import InvalidYaml, parse_excerpt
from truedoc.text.regex import regex

Shape = str | list["Shape"] | dict[str, "Shape"]
"""What YAML says, with every scalar as a string. An alias is an empty one, so that no file can grow in memory."""

_PLAIN = regex(r"""[A-Za-z./](?:[\w ./@+=&'"$>|,;-]|:(?=\S))*+""")
_USUAL_STEP = 2


def scalar(text: str) -> str:
    """A string as YAML, in quotes unless it plainly needs none."""
    is_plain = _PLAIN.fullmatch(text) and yaml.safe_load(text) == text
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def content_of(file: TextFile) -> dict[str, Shape]:
    """The mapping that a file ends with. Raises `LeftAlone` where it has none."""
    return _content(file, file.text)


def strings_in(shape: Shape) -> Iterator[str]:
    """Every value, at any depth."""
    if isinstance(shape, str):
        yield shape
    else:
        for each in shape.values() if isinstance(shape, dict) else shape:
            yield from strings_in(each)


def add_entry(file: TextFile, block: str) -> Addition:
    """Adds a key with its value, given as lines, to the file's mapping. Raises `LeftAlone`."""
    root = _root(file, file.text)
    entry = _content(file, block)
    if root is not None and root.flow_style:
        new_text = _in_brackets(file, root, json.dumps(yaml.safe_load(block))[1:-1])
    else:
        margin = " " * root.start_mark.column if root else ""
        new_text = file.inserted(len(file.text), file.as_paragraph(indent(block, margin)))
    return _proved(file, new_text, content_of(file) | entry, block)


def add_item(file: TextFile, key: str, item: dict[str, Any]) -> Addition:
    """Adds a mapping to the list under a key of the file's mapping, laid out like its neighbours."""
    root = _root(file, file.text)
    usual = "".join(_item_lines(item, _USUAL_STEP, _USUAL_STEP, _USUAL_STEP))
    found = [pair for pair in root.value if pair[0].value == key] if root else []
    if root is None or not found:
        return add_entry(file, f"{key}:\n{usual}")
    name, listed = found[-1]
    if isinstance(listed, yaml.SequenceNode) and not listed.flow_style:
        new_text = _after_last_item(file, name, listed, item)
    elif _is_empty(file, listed) and not root.flow_style:
        new_text = _in_place_of_nothing(file, name, listed, usual)
    elif isinstance(listed, yaml.SequenceNode):
        new_text = _in_brackets(file, listed, json.dumps(item))
    else:
        raise LeftAlone(f"`{key}` in {file.path.name} is not a list", usual)
    before = content_of(file)
    return _proved(file, new_text, before | {key: [*before[key], _as_shape(item)]}, usual)


def _root(file: TextFile, text: str) -> Any:
    """The node of the last document's mapping, as GitLab lets a header come first. None for an empty file."""
    try:
        documents = parse_excerpt(text)
    except (InvalidYaml, RecursionError):
        raise LeftAlone(f"{file.path.name} is not valid YAML") from None
    if not documents or documents[-1].value == "":
        return None
    if not isinstance(documents[-1], yaml.MappingNode):
        raise LeftAlone(f"{file.path.name} is not a mapping")
    return documents[-1]


def _shape(node: yaml.Node) -> Shape:
    if isinstance(node, yaml.MappingNode):
        return _entries(node)
    if isinstance(node, yaml.SequenceNode):
        return [_shape(each) for each in node.value]
    return str(node.value)


def _entries(mapping: yaml.MappingNode) -> dict[str, Shape]:
    return {str(_shape(key)): _shape(value) for key, value in mapping.value}


def _as_shape(data: Any) -> Shape:
    return _shape(parse_excerpt(json.dumps(data, ensure_ascii=False))[0])


def _content(file: TextFile, text: str) -> dict[str, Shape]:
    # A block scalar at the very end gains a line break with whatever is added, and that is no change.
    root = _root(file, text if text.endswith("\n") else f"{text}\n")
    return {} if root is None else _entries(root)


def _proved(file: TextFile, new_text: str, expected: dict[str, Shape], shown: str) -> Addition:
    try:
        is_as_meant = _content(file, new_text) == expected
    except LeftAlone:
        is_as_meant = False
    if not is_as_meant:
        raise LeftAlone(f"truedoc can't add to {file.path.name} without changing what it says", shown)
    return file.addition(new_text, shown)


def _in_brackets(file: TextFile, collection: Any, text: str) -> str:
    if not collection.value:
        return file.inserted(collection.end_mark.index - 1, text)
    last = collection.value[-1]
    last_node = last[1] if isinstance(collection, yaml.MappingNode) else last
    return file.inserted(last_node.end_mark.index, f", {text}")


def _is_empty(file: TextFile, node: Any) -> bool:
    return file.text[node.start_mark.index : node.end_mark.index].replace(" ", "") in ("", "[]")


def _in_place_of_nothing(file: TextFile, name: Any, nothing: Any, lines: str) -> str:
    """For `repos:` and `repos: []`. A comment behind them stays on its line."""
    start, end = nothing.start_mark.index, nothing.end_mark.index
    before = file.text[:start].rstrip(" ")
    rest_of_line, _, after = file.text[end:].partition("\n")
    added = "\n" + indent(lines, " " * name.start_mark.column)
    return before + rest_of_line.removesuffix("\r") + added.replace("\n", file.newline) + after


def _after_last_item(file: TextFile, name: Any, listed: Any, item: dict[str, Any]) -> str:
    # An anchor or a tag may stand before the first dash, so that is looked for.
    dash = re.compile(r"(?m)^( *)(- *)").search(file.text, name.end_mark.index)
    column, gap = (len(dash[1]), max(len(dash[2]), _USUAL_STEP)) if dash else (0, _USUAL_STEP)
    lines = "".join(_item_lines(item, column, gap, column - name.start_mark.column))
    end = _end_of_items(file.text, listed.end_mark.index, column)
    is_spaced = re.search(rf"\n\r?\n {{{column}}}[-#]", file.text[listed.start_mark.index : end])
    line_break = "" if file.text[:end].endswith("\n") else "\n"
    return file.inserted(end, line_break + ("\n" if is_spaced else "") + lines)


def _end_of_items(text: str, next_token: int, column: int) -> int:
    """Where a list's own lines end. Blank lines, and comments no further in than its dashes, go with what follows."""
    lines = text[:next_token].splitlines(keepends=True)
    while lines and (not lines[-1].strip() or lines[-1][: column + 1].lstrip().startswith("#")):
        lines.pop()
    return sum(map(len, lines))


def _item_lines(item: dict[str, Any], column: int, gap: int, step: int) -> Iterator[str]:
    """A mapping as an item: its dash in `column`, its keys `gap` further, and inner dashes `step` beyond those."""
    margin = " " * column + "-".ljust(gap)
    for key, value in item.items():
        if isinstance(value, list) and isinstance(value[0], dict):
            yield f"{margin}{key}:\n"
            for each in value:
                yield from _item_lines(each, column + gap + step, gap, step)
        else:
            yield f"{margin}{key}: {scalar(value) if isinstance(value, str) else json.dumps(value)}\n"
        margin = " " * (column + gap)
