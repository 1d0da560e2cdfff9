"""The parameter lists that docs write by hand: in docstrings, signatures, bullet lists and tables."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.document.blocks import Block, ListItem, Table
from truedoc.document.claims import ApiEntry, DocumentedField
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.python.docstring_owners import definition_at
from truedoc.python.entries import resolve_entry
from truedoc.python.inference import resolve_in
from truedoc.python.symbols import PyClass, PyFunction, Symbol
from truedoc.queries.project import Project, query
from truedoc.references.callbacks import why_a_callback
from truedoc.references.list_subjects import column_titles, subject_of_list
from truedoc.references.listings import lists_of, section_subject, title_subject
from truedoc.text import Fragment
from truedoc.text.regex import regex

_PARAMETER = regex(r"(?s)\s*(?P<stars>[\\*]{0,4})(?P<name>[^\W\d]\w*)\s*(?::(?P<type>[^=]*))?(?:=(?P<default>.*))?")
_TOKEN = regex(r"""'[^'\n]*'|"[^"\n]*"|[][(){},]""")
_IN_LAMBDA_PARAMETERS = regex(r"=\s*lambda\b[^:]*$")
_LEAD = regex(r"(?:\*\*`?|`+)(?P<name>[^\W\d]\w*)(?=`|\*\*|: | \()")
_DEF_ITEM = regex(r"[-*+] +`+(?:async )?def \.?(?P<name>\w+)(?=\()")
_LONGEST_SIGNATURE = 5000
_LONGEST_LAMBDA = 200


class Listed(NamedTuple):
    """One parameter, as the docs give it."""

    name: Fragment
    stars: int = 0
    default: Fragment | None = None
    """As a signature or a table's column gives it."""
    about: tuple[Fragment, ...] = ()
    """Its type and description."""
    is_typed: bool = False
    """The first of `about` is its type."""
    annotation: Fragment | None = None
    """Its type, as a signature or a table's column gives it."""

    @property
    def type(self) -> Fragment | None:
        return self.about[0] if self.is_typed else self.annotation


class ParameterList(NamedTuple):
    """The parameters that the docs give for one callable, in one place."""

    symbol: PyClass | PyFunction
    parameters: tuple[Listed, ...]
    raises: tuple[DocumentedField, ...] = ()
    is_inferred: bool = False
    """Only the text around it says whose parameters these are."""
    is_signature: bool = False


@query
def parameter_lists(project: Project, document: Document) -> tuple[ParameterList, ...]:
    """Each list or signature in the document that can be tied to a class or function of the project."""
    return tuple(_parameter_lists(project, document))


def _parameter_lists(project: Project, document: Document) -> Iterator[ParameterList]:
    owner = document.owner
    by_entry: dict[ApiEntry | None, list[DocumentedField]] = {}
    for field in document.fields:
        if field.kind != "attribute":
            by_entry.setdefault(field.entry, []).append(field)
    if owner and (own := by_entry.get(None)):
        yield from _of_fields(definition_at(project, document.path, owner.qualname, owner.line), own)
    for entry in document.api_entries:
        fields = by_entry.get(entry, [])
        if (entry.signature or fields) and isinstance(answer := resolve_entry(project, document, entry), Found):
            if why_a_callback(project, document, entry) and not _shares_a_parameter(entry, answer.value):
                continue
            yield from _of_fields(answer.value, fields)
            if entry.signature and isinstance(answer.value, (PyClass, PyFunction)):
                yield ParameterList(answer.value, written_signature(entry.signature), is_signature=True)
    if owner is None:
        yield from _in_headings(project, document)
        yield from _in_lists(project, document)


def _shares_a_parameter(entry: ApiEntry, symbol: Symbol) -> bool:
    written = {each.name.text for each in written_signature(entry.signature)} if entry.signature else set()
    return isinstance(symbol, PyFunction) and any(each.name in written for each in symbol.facts.parameters)


def _of_fields(symbol: Symbol | None, fields: list[DocumentedField]) -> Iterator[ParameterList]:
    if fields and isinstance(symbol, (PyClass, PyFunction)):
        listed = [
            Listed(
                each.name,
                each.stars,
                about=tuple(filter(None, (each.type, each.description))),
                is_typed=each.type is not None,
            )
            for each in fields
            if each.kind != "raises"
        ]
        yield ParameterList(symbol, tuple(listed), tuple(each for each in fields if each.kind == "raises"))


def written_signature(text: Fragment) -> tuple[Listed, ...]:
    """The parameters in the brackets that open a text. Square brackets, as in `(a[, b])`, are passed over."""
    pieces, start, depth = [], 1, 0
    for token in _TOKEN.finditer(text.text, 1, _LONGEST_SIGNATURE):
        mark, piece = token[0], text.text[start : token.start()]
        if mark == "," and _IN_LAMBDA_PARAMETERS.search(piece[-_LONGEST_LAMBDA:]):
            continue
        opens_option = mark == "[" and (not piece.strip() or text.text[token.end() :].lstrip().startswith(","))
        if depth == 0 and (mark in ",)]" or opens_option):
            pieces.append(text[start : token.start()])
            start = token.end()
            if mark == ")":
                break
        elif mark in "([{":
            depth += 1
        elif mark in ")]}":
            depth -= 1
    listed = []
    for each in pieces:
        if (match := _PARAMETER.fullmatch(each.text)) and match["name"] not in ("True", "False", "None", "etc"):
            default = each.group(match, "default").strip() if match["default"] else None
            annotation = each.group(match, "type").strip() if match["type"] else None
            listed.append(Listed(each.group(match, "name"), match["stars"].count("*"), default, annotation=annotation))
    return tuple(listed)


def _in_headings(project: Project, document: Document) -> Iterator[ParameterList]:
    for heading in document.headings:
        title = heading.title
        has_parameters = "(" in title.text and re.search(r"\w\([^)]", title.text)
        if has_parameters and (subject := title_subject(project, document, heading)):
            listed = written_signature(title[title.text.index("(") :])
            yield ParameterList(subject.symbol, listed, is_inferred=True, is_signature=True)


def _in_lists(project: Project, document: Document) -> Iterator[ParameterList]:
    for items in lists_of(project, document):
        yield from _method_items(project, document, items)
        leads = (_listed_in_item(item.text[len(item.marker) :].strip()) for item in items)
        if items[0].parent is None and (listed := tuple(filter(None, leads))):
            yield from _introduced(project, document, items[0], listed)
    for table in document.tables:
        yield from _introduced(project, document, table, _rows(table))


def _method_items(project: Project, document: Document, items: tuple[ListItem, ...]) -> Iterator[ParameterList]:
    for item in items:
        match = _DEF_ITEM.match(item.text.text)
        if match and (subject := section_subject(project, document, item.text)):
            answer = resolve_in(project, subject.symbol, match["name"])
            if isinstance(answer, Found) and isinstance(answer.value, PyFunction):
                listed = written_signature(item.text[match.end() :])
                yield ParameterList(answer.value, listed, is_inferred=True, is_signature=True)


def _listed_in_item(text: Fragment) -> Listed | None:
    match = _LEAD.match(text.text)
    return Listed(text.group(match, "name"), about=(text[match.end() :],)) if match else None


def _rows(table: Table) -> tuple[Listed, ...]:
    titles = column_titles(table)
    column = next((index for index, title in enumerate(titles) if title.startswith("default")), None)
    types = titles.index("type") if "type" in titles else None
    listed = []
    for row in table.rows:
        is_title_of_group = len(row) > 1 and not table.is_implied and not any(cell.text.strip() for cell in row[1:])
        if row and not is_title_of_group and (name := row[0].strip("*` ")).text.isidentifier():
            default = row[column].strip("` ") if column is not None and column < len(row) else None
            stated = row[types].strip("` ") if types is not None and types < len(row) else None
            listed.append(Listed(name, default=default, about=() if default else row[1:], annotation=stated))
    return tuple(listed)


def _introduced(
    project: Project, document: Document, block: Block, listed: tuple[Listed, ...]
) -> Iterator[ParameterList]:
    """The items of a list or table as parameters, if the text around it says whose they are."""
    names = {each.name.text for each in listed}
    if names and (subject := subject_of_list(project, document, block, names)):
        yield ParameterList(subject.symbol, listed, is_inferred=True)
