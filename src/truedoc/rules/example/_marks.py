"""Where the code, a docstring or the reference says that a Python name or parameter is deprecated."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.analysis import python
from truedoc.analysis.python import PyClass, PyFunction, PyModule, PyVariable, Symbol
from truedoc.analysis.python.entries import resolve_entry
from truedoc.analysis.references import python_references
from truedoc.analysis.references.rendered import readable_documents
from truedoc.model.blocks import Directive, Paragraph
from truedoc.model.claims import DocumentedField
from truedoc.model.document import Document
from truedoc.model.lookup import Found
from truedoc.model.project import Project, query, stored_query
from truedoc.model.python import Deprecation
from truedoc.model.sites import checked_files, page_at

_OPENS_WITH_MARK = re.compile(r"(?i)\W{0,8}deprecated(?:\s*[^\w\s]|\s*$| (?:since|in|as of|alias)\b)")
_MARK_AFTER_NAME = re.compile(
    r"(?i)(?:\([^()\n]{0,80}\))?[`*_ ]{0,6}[(\[][*_]{0,2}deprecated(?:[*_]{0,2}[)\]]| since| in )"
)
_MAY_MARK = re.compile(r"(?i)[(\[*_]deprecated|deprecated(?:::|\})|: deprecated")
_DIRECTIVE = re.compile(r"(?m)^\.\. deprecated::.*(?:\n(?: .*)?){0,4}")
_ABOUT_A_PART = re.compile(
    r"(?i)\b(?:param\w*|arguments?|keywords?|options?|attributes?|passing|values?|support|\w+ing)\b"
)


@query
def marks_of(project: Project, symbol: Symbol) -> tuple[Deprecation, ...]:
    """The code's own marks come first."""
    if not isinstance(symbol, PyClass | PyFunction | PyVariable | PyModule):
        return ()
    found = [*python.deprecations(project, symbol), *_in_docstring(project, symbol)]
    if isinstance(symbol, PyClass) and "__init__" in symbol.facts.members:
        constructor = python.member(project, symbol, "__init__")
        found += _in_docstring(project, constructor.value) if isinstance(constructor, Found) else ()
    return (*found, *_in_reference(project).get(python.full_name(symbol), ()))


def _in_docstring(project: Project, symbol: Symbol) -> Iterator[Deprecation]:
    text, place = python.docstring_of(project, symbol) or "", python.location_of(symbol)
    if "deprecated" not in text.lower() or place is None:
        return
    if _OPENS_WITH_MARK.match(text) or any(_is_about_the_whole(each) for each in _DIRECTIVE.findall(text)):
        yield Deprecation("", place)
    if not place.path.startswith("<"):
        for document in readable_documents(project, place.path):
            if document.owner and document.owner.line == place.line:
                yield from filter(None, map(_of_parameter, document.fields))


def _is_about_the_whole(note: str) -> bool:
    """The same directive also serves for one parameter or one way of calling."""
    return not _ABOUT_A_PART.search(re.split(r"(?i)\buse\b", note)[0])


def _of_parameter(field: DocumentedField) -> Deprecation | None:
    is_marked = (field.description and _OPENS_WITH_MARK.match(field.description.text)) or (
        field.type and "deprecated" in field.type.text.lower()
    )
    is_parameter = field.kind in ("parameter", "keyword")
    return Deprecation("", field.name.location(), field.name.text) if is_marked and is_parameter else None


@stored_query
def _in_reference(project: Project) -> dict[str, tuple[Deprecation, ...]]:
    found: dict[str, tuple[Deprecation, ...]] = {}
    for path in checked_files(project):
        if not path.endswith((".py", ".pyi", ".ipynb")):
            for name, mark in _on_page(project, path):
                found[name] = (*found.get(name, ()), mark)
    return found


@stored_query
def _on_page(project: Project, path: str) -> tuple[tuple[str, Deprecation], ...]:
    page = page_at(project, path)
    source = project.source(path) if page and not page.is_history else None
    if source is None or not ("eprecated" in source.text and _MAY_MARK.search(source.text)):
        return ()
    return tuple(each for document in readable_documents(project, path) for each in _marked(project, document))


def _marked(project: Project, document: Document) -> Iterator[tuple[str, Deprecation]]:
    holders = {
        block.parent
        for block in document.blocks
        if (isinstance(block, Directive) and block.name == "deprecated" and _is_about_the_whole(block.text.text))
        or (isinstance(block, Paragraph) and _OPENS_WITH_MARK.match(block.text.text))
    } - {None}
    marks = [(each, Deprecation("", each.target.location())) for each in document.api_entries if each.block in holders]
    marks += [(each.entry, mark) for each in document.fields if each.entry and (mark := _of_parameter(each))]
    for entry, mark in marks:
        if isinstance(answer := resolve_entry(project, document, entry), Found):
            yield python.full_name(answer.value), mark
    if not any(
        _MARK_AFTER_NAME.match(each.text.source.text, each.text.start + len(each.text.text.partition("(")[0]))
        for each in document.inline_code
    ):
        return
    for reference in python_references(project, document):
        text = reference.text
        if isinstance(reference.answer, Found) and _MARK_AFTER_NAME.match(text.source.text, text.end):
            yield python.full_name(reference.answer.value), Deprecation("", text.location())
