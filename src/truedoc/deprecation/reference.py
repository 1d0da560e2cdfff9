"""The Python names and parameters that the pages of the reference label as deprecated."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.context.role_signs.marks import is_marked_past
from truedoc.discovery.checked import text_pages
from truedoc.discovery.pages import page_at
from truedoc.document.blocks import Block, Directive, Paragraph
from truedoc.document.claims import ApiEntry, DocumentedField
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.markup.documents import readable_documents
from truedoc.python.entries import resolve_entry
from truedoc.python.facts.model import Deprecation
from truedoc.python.symbols import Symbol, full_name
from truedoc.queries.project import Project, ask_each, stored_query
from truedoc.references.find import python_references
from truedoc.text.deprecation import is_about_the_whole, label_follows, may_hold_labels, opens_with_label


@stored_query
def marks_in_reference(project: Project) -> dict[str, tuple[Deprecation, ...]]:
    """The marks that the reference's pages give each definition, by its full name."""
    found: dict[str, tuple[Deprecation, ...]] = {}
    for marks in ask_each(project, _on_page, text_pages(project)).values():
        for name, mark in marks:
            found[name] = (*found.get(name, ()), mark)
    return found


def parameter_label(field: DocumentedField) -> Deprecation | None:
    """The mark of a listed parameter whose type says "deprecated", or whose description opens with that."""
    if field.kind not in ("parameter", "keyword"):
        return None
    in_type = field.type and "deprecated" in field.type.text.lower()
    in_description = field.description and opens_with_label(field.description.text)
    note = field.description.text if field.description else ""
    return Deprecation("", field.name.location(), field.name.text, note) if in_type or in_description else None


@stored_query
def _on_page(project: Project, path: str) -> tuple[tuple[str, Deprecation], ...]:
    page = page_at(project, path)
    source = project.source(path) if page and not is_marked_past(project, path) else None
    if source is None or not may_hold_labels(source.text):
        return ()
    return tuple(
        each
        for document in readable_documents(project, path)
        for each in (*_in_entries(project, document), *_after_names(project, document))
    )


def _in_entries(project: Project, document: Document) -> Iterator[tuple[str, Deprecation]]:
    marks = [(each, Deprecation("", each.target.location(), note=note)) for each, note in _labelled_entries(document)]
    marks += [(each.entry, mark) for each in document.fields if each.entry and (mark := parameter_label(each))]
    for entry, mark in marks:
        answer = resolve_entry(project, document, entry)
        if isinstance(answer, Found) and not _is_alias(entry.target.text, answer.value):
            yield full_name(answer.value), mark


def _is_alias(written: str, symbol: Symbol) -> bool:
    """Whether it is another name for the definition. A note on an old name says nothing against the new one."""
    return written.partition("(")[0].rpartition(".")[2].strip() != full_name(symbol).rpartition(".")[2]


def _labelled_entries(document: Document) -> Iterator[tuple[ApiEntry, str]]:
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
        yield from ((entry, block.text.text) for entry in entries.get(block.parent, ()) if _labels(block, entry))


def _labels(block: Block, entry: ApiEntry) -> bool:
    if isinstance(block, Directive) and block.name == "deprecated":
        return is_about_the_whole(block.text.text, entry.target.text.partition("(")[0])
    return isinstance(block, Paragraph) and opens_with_label(block.text.text)


def _after_names(project: Project, document: Document) -> Iterator[tuple[str, Deprecation]]:
    """The names in prose and lists that have "(deprecated)" after them."""
    text = document.text.source.text
    # Resolving a page's names is slow, and few pages have such a label.
    name_ends = (each.text.start + len(each.text.text.partition("(")[0]) for each in document.inline_code)
    if not any(label_follows(text, end) for end in name_ends):
        return
    for reference in python_references(project, document):
        written, answer = reference.text, reference.answer
        if isinstance(answer, Found) and label_follows(text, written.end) and not _is_alias(written.text, answer.value):
            note = written.source.line_text(written.line).partition(written.text)[2]
            yield full_name(answer.value), Deprecation("", written.location(), note=note)
