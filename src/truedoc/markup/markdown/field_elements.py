"""Reads a run of elements such as `<ParamField>` as the table that it shows."""

from __future__ import annotations

from itertools import groupby

from truedoc.document.blocks import Block, Directive, Heading, Table
from truedoc.markup.builder import DocumentBuilder
from truedoc.text import Fragment
from truedoc.text.regex import regex

_FIRST_COLUMNS = {"paramfield": "Parameter", "responsefield": "Field"}
"""Each element, with what its rows are."""
_NAME_ATTRIBUTES = ("body", "path", "query", "header", "name")
_REQUEST = regex(r"\b(?:GET|POST|PUT|PATCH|DELETE)\W{1,4}(?:/|https?:)|\bcurl ")
_STRING_TYPE = regex(r"\b(?:str|string|Literal)\b")
_BARE_STRING = regex(r"(?!(?i:none|null|true|false)$)[\w./:-]+")


def add_field_tables(builder: DocumentBuilder) -> None:
    """Add a table for each run of fields in one container, unless they are those of an HTTP request."""
    if not any(map(_element, builder.blocks)) or {"api", "openapi"} & (builder.front_matter or {}).keys():
        return
    children: dict[Block | None, list[Block]] = {}
    for block in sorted(builder.blocks, key=lambda each: each.text.start):
        children.setdefault(block.parent, []).append(block)
    heading_starts = [each.text.start for each in builder.blocks if isinstance(each, Heading)]
    for siblings in children.values():
        for element, run in groupby(siblings, _element):
            fields = [each for each in run if isinstance(each, Directive)]
            if element and not _is_of_a_request(fields, heading_starts):
                builder.blocks.insert(builder.blocks.index(fields[0]), _table(element, fields))


def _element(block: Block) -> str | None:
    is_field = isinstance(block, Directive) and block.name in _FIRST_COLUMNS and _name_attribute(block)
    return block.name if is_field and isinstance(block, Directive) else None


def _name_attribute(field: Directive) -> str | None:
    return next((each for each in _NAME_ATTRIBUTES if field.options.get(each)), None)


def _is_of_a_request(fields: list[Directive], heading_starts: list[int]) -> bool:
    """Whether they travel in a header or in several parts of a request, or their section shows one.

    Docs of Python use any one of `body`, `path` and `query` just to hold the name.
    """
    parts = set(map(_name_attribute, fields))
    first = fields[0].text
    section_start = max((each for each in heading_starts if each < first.start), default=0)
    return len(parts) > 1 or "header" in parts or bool(_REQUEST.search(first.source.text, section_start, first.start))


def _table(element: str, fields: list[Directive]) -> Table:
    first = fields[0].text
    # The fields within a field are the keys of its value.
    kind = "Key" if any(map(_element, fields[0].ancestors())) else _FIRST_COLUMNS[element]
    header = tuple(first[:0].replaced(title) for title in (kind, "Type", "Default", "Description"))
    text = Fragment.of(first.source, first.start, fields[-1].text.end)
    return Table(text, fields[0].parent, header, tuple(map(_row, fields)), is_implied=True)


def _row(field: Directive) -> tuple[Fragment, ...]:
    name = field.options[_name_attribute(field) or ""]
    blank = name[len(name) :]
    stated_type = field.options.get("type", blank)
    description = field.body or blank
    if "deprecated" in field.options:
        description = blank.replaced("Deprecated.")
    return name, stated_type, _default(field.options.get("default", blank), stated_type), description


def _default(value: Fragment, stated_type: Fragment) -> Fragment:
    """The default as code. The quotes of the attribute are those of a string, where the type says that it is one."""
    if value.text.startswith("{") and value.source.text[value.start - 1] == "=":
        return value[1:-1].strip()
    is_quoted = value.source.text[value.start - 1] in "\"'"
    if is_quoted and _STRING_TYPE.search(stated_type.text) and _BARE_STRING.fullmatch(value.text):
        return Fragment.of(value.source, value.start - 1, value.end + 1)
    return value
