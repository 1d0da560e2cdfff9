"""Where the code, a docstring or the reference says that a Python name or parameter is deprecated."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.discovery.pages import page_at
from truedoc.document.blocks import Block, Directive, Paragraph
from truedoc.document.claims import ApiEntry, DocumentedField
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.python.entries import resolve_entry
from truedoc.python.facts.model import Deprecation
from truedoc.python.inference import member
from truedoc.python.marks import deprecations, docstring_of
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol, full_name, location_of
from truedoc.queries.project import Project, ask_each, query, stored_query
from truedoc.references.find import python_references
from truedoc.references.rendered import readable_documents, text_pages
from truedoc.text.regex import regex

_OPENS_WITH_MARK = regex(r"(?i)\W{0,8}deprecated(?:\s*[^\w\s]|\s*$| (?:since|in|as of|alias)\b)")
_MARK_AFTER_NAME = regex(r"(?i)(?:\([^()\n]{0,80}\))?[`*_ ]{0,6}[(\[][*_]{0,2}deprecated(?:[*_]{0,2}[)\]]| since| in )")
_MAY_MARK = regex(r"(?i)[(\[*_]deprecated|deprecated(?:::|\})|: deprecated")
_DIRECTIVE = regex(r"(?m)^\.\. deprecated::.*(?:\n(?: .*)?){0,4}")
_ABOUT_A_PART = regex(r"(?i)\b(?:param\w*|arguments?|keywords?|options?|attributes?|passing|values?|support|\w+ing)\b")
_TURNS_TO_THE_SUCCESSOR = regex(
    r"(?i)\b(?:use|in favou?r|instead|prefer|see|(?:replaced|superseded) |(?:renamed|moved|switch) to)"
)
_MARKED_NAME = regex(r"[`*][~!.]{0,2}([A-Za-z_][\w.]{0,200})")


@query
def marks_of(project: Project, symbol: Symbol) -> tuple[Deprecation, ...]:
    """The code's own marks come first."""
    if not isinstance(symbol, (PyClass, PyFunction, PyVariable, PyModule)):
        return ()
    found = [*deprecations(project, symbol), *_in_docstring(project, symbol)]
    if isinstance(symbol, PyClass) and "__init__" in symbol.facts.members:
        constructor = member(project, symbol, "__init__")
        found += _in_docstring(project, constructor.value) if isinstance(constructor, Found) else ()
    return (*found, *_in_reference(project).get(full_name(symbol), ()))


def _in_docstring(project: Project, symbol: Symbol) -> Iterator[Deprecation]:
    text, place = docstring_of(project, symbol) or "", location_of(symbol)
    if "deprecated" not in text.lower() or place is None:
        return
    name = full_name(symbol)
    if _OPENS_WITH_MARK.match(text) or any(_is_about_the_whole(each, name) for each in _DIRECTIVE.findall(text)):
        yield Deprecation("", place)
    if not place.path.startswith("<"):
        for document in readable_documents(project, place.path):
            if document.owner and document.owner.line == place.line:
                yield from filter(None, map(_of_parameter, document.fields))


def _is_about_the_whole(note: str, dotted: str) -> bool:
    """The same directive also serves for one parameter or one way of calling."""
    subject = _TURNS_TO_THE_SUCCESSOR.split(note)[0]
    named = {each.rstrip(".").rpartition(".")[2] for each in _MARKED_NAME.findall(subject)}
    return not _ABOUT_A_PART.search(subject) and named <= set(dotted.split("."))


def _of_parameter(field: DocumentedField) -> Deprecation | None:
    is_marked = (field.description and _OPENS_WITH_MARK.match(field.description.text)) or (
        field.type and "deprecated" in field.type.text.lower()
    )
    is_parameter = field.kind in ("parameter", "keyword")
    return Deprecation("", field.name.location(), field.name.text) if is_marked and is_parameter else None


@stored_query
def _in_reference(project: Project) -> dict[str, tuple[Deprecation, ...]]:
    found: dict[str, tuple[Deprecation, ...]] = {}
    for marks in ask_each(project, _on_page, text_pages(project)).values():
        for name, mark in marks:
            found[name] = (*found.get(name, ()), mark)
    return found


@stored_query
def _on_page(project: Project, path: str) -> tuple[tuple[str, Deprecation], ...]:
    page = page_at(project, path)
    source = project.source(path) if page and not page.is_history else None
    if source is None or not ("eprecated" in source.text and _MAY_MARK.search(source.text)):
        return ()
    return tuple(each for document in readable_documents(project, path) for each in _marked(project, document))


def _marked_entries(document: Document) -> Iterator[ApiEntry]:
    entries: dict[Block | None, list[ApiEntry]] = {}
    for entry in document.api_entries:
        entries.setdefault(entry.block, []).append(entry)
    past_members: set[Block] = set()
    for block in document.blocks:
        if block.parent is None or block.parent in past_members:
            continue
        # What follows a member's entry is about that member, even where it isn't indented under it.
        if block in entries:
            past_members.add(block.parent)
        is_note = isinstance(block, Directive) and block.name == "deprecated"
        for entry in entries.get(block.parent, ()):
            if (is_note and _is_about_the_whole(block.text.text, entry.target.text.partition("(")[0])) or (
                isinstance(block, Paragraph) and _OPENS_WITH_MARK.match(block.text.text)
            ):
                yield entry


def _marked(project: Project, document: Document) -> Iterator[tuple[str, Deprecation]]:
    marks = [(each, Deprecation("", each.target.location())) for each in _marked_entries(document)]
    marks += [(each.entry, mark) for each in document.fields if each.entry and (mark := _of_parameter(each))]
    for entry, mark in marks:
        if isinstance(answer := resolve_entry(project, document, entry), Found):
            yield full_name(answer.value), mark
    if not any(
        _MARK_AFTER_NAME.match(each.text.source.text, each.text.start + len(each.text.text.partition("(")[0]))
        for each in document.inline_code
    ):
        return
    for reference in python_references(project, document):
        text = reference.text
        if isinstance(reference.answer, Found) and _MARK_AFTER_NAME.match(text.source.text, text.end):
            yield full_name(reference.answer.value), Deprecation("", text.location())
