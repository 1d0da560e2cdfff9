"""Reads a run of elements such as `<ParamField>` as the table that it shows."""

from __future__ import annotations

from bisect import bisect_left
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
    sections = _Sections(builder.blocks)
    tables: list[Block] = []
    for siblings in children.values():
        for element, run in groupby(siblings, _element):
            fields = [each for each in run if isinstance(each, Directive)]
            if element and not _is_of_a_request(fields, sections):
                tables.append(_table(element, fields))
    # Of two blocks that start at the same place, the builder keeps the earlier one first.
    builder.blocks[:0] = tables


class _Sections:
    """Where a page's sections start, and where it shows an HTTP request."""

    def __init__(self, blocks: list[Block]) -> None:
        self._starts = sorted(each.text.start for each in blocks if isinstance(each, Heading))
        self._request_starts = [match.start() for match in _REQUEST.finditer(blocks[0].text.source.text)]

    def shows_request_before(self, offset: int) -> bool:
        """Whether one stands between an offset and the heading above it."""
        headings_before = bisect_left(self._starts, offset)
        section_start = self._starts[headings_before - 1] if headings_before else 0
        return bisect_left(self._request_starts, section_start) < bisect_left(self._request_starts, offset)


def _element(block: Block) -> str | None:
    """The element's name, if the block is a field that names something."""
    if isinstance(block, Directive) and block.name in _FIRST_COLUMNS and _name_attribute(block):
        return block.name
    return None


def _name_attribute(field: Directive) -> str | None:
    return next((each for each in _NAME_ATTRIBUTES if field.options.get(each)), None)


def _is_of_a_request(fields: list[Directive], sections: _Sections) -> bool:
    """Whether they travel in a header or in several parts of a request, or their section shows one.

    Docs of Python use any one of `body`, `path` and `query` just to hold the name.
    """
    parts = set(map(_name_attribute, fields))
    return len(parts) > 1 or "header" in parts or sections.shows_request_before(fields[0].text.start)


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
