"""What the headings and sections of a hand-written reference are about, and the lists that a page has."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from truedoc.context.role_signs.marks import is_marked_past
from truedoc.discovery.checked import text_pages
from truedoc.discovery.pages import page_at
from truedoc.document.blocks import Block, Directive, Heading, ListItem, Table
from truedoc.document.claims import ApiEntry
from truedoc.document.model import Document
from truedoc.document.sections import Section, outline
from truedoc.evidence.lookup import Found, Missing
from truedoc.markup.documents import readable_documents
from truedoc.python.entries import entry_target
from truedoc.python.inference import resolve, resolve_in
from truedoc.python.modules import is_own, readable_module
from truedoc.python.survey import homes_of
from truedoc.python.symbols import PyClass, PyFunction, PyModule, full_name
from truedoc.queries.project import Project, ask_each, query, stored_query
from truedoc.references.meanings import DOTTED, example_names
from truedoc.references.rendered import Rendered
from truedoc.references.signature_blocks import declarations, opening_declaration
from truedoc.references.titles import read_title, topic_of
from truedoc.text import Fragment
from truedoc.text.regex import regex

_CODE_HEADING = regex(r"\n(?:#+ +(?:`|\w+[.(])|``.*\n[-=~^]{3})")
CODE_NAME = regex(rf"`~?({DOTTED})(?:\(\))?`")


class Holder(NamedTuple):
    """The class or module under whose heading an entry stands, with its dotted name."""

    name: str
    symbol: PyClass | PyModule


class Named(NamedTuple):
    """The class or function that a name in the text means, with its dotted name."""

    name: str
    symbol: PyClass | PyFunction


def named(project: Project, document: Document, name: str) -> Named | None:
    """The one class or function of the project that a name in the text can mean."""
    return _named_among(project, example_names(project, document), name)


def _named_among(project: Project, bound: Mapping[str, str | None], name: str) -> Named | None:
    first, _, rest = name.partition(".")
    if not is_own(project, name):
        homes = [bound[first]] if first in bound else [home for home, _ in homes_of(project, first)]
        # Of several namesakes, docs mean the one that the package itself exports.
        homes = [home for home in homes if home and home.count(".") == 1] or homes
        if len(homes) != 1 or homes[0] is None:
            return None
        name = f"{homes[0]}.{rest}".rstrip(".")
    answer = resolve(project, name)
    symbol = answer.value if isinstance(answer, Found) else None
    return Named(name, symbol) if isinstance(symbol, (PyClass, PyFunction)) else None


@query
def named_by_heading(project: Project, document: Document, heading: Heading) -> Named | None:
    """What a heading documents, where it is nothing but a name or a signature."""
    title = read_title(heading.title)
    section = outline(project, document).section_at(heading.text.start)
    if title is None or section is None:
        return None
    name = title.name.text
    # A plain word is just a title, unless the signature below it repeats it.
    if not title.is_code:
        opening = opening_declaration(section)
        if not (opening and opening.is_evident and opening.last_name == name):
            return None
    return _named_in(project, document, section, name)


def _named_in(project: Project, document: Document, section: Section, name: str) -> Named | None:
    """What a name means in a section.

    A bare name is first the section's own API entry, then a member of the class or module above, and only then a
    definition elsewhere.
    """
    if "." in name:
        return named(project, document, name)
    entry = _entries_by_section(project, document).get((section, name))
    above = None if entry else holder_above(project, document, section)
    if entry:
        name, answer = entry_target(project, document, entry)
    elif above and not isinstance(answer := resolve_in(project, above.symbol, name), Missing):
        name = f"{above.name}.{name}"
    elif (opening := opening_declaration(section)) and opening.last_name == name:
        # The `def` of a signature doesn't make the name the page's own, and a method is no function elsewhere.
        bound = {key: origin for key, origin in example_names(project, document).items() if origin}
        return None if opening.takes_self else _named_among(project, bound, name)
    else:
        return named(project, document, name)
    symbol = answer.value if isinstance(answer, Found) else None
    return Named(name, symbol) if isinstance(symbol, (PyClass, PyFunction)) else None


def holder_above(project: Project, document: Document, section: Section) -> Holder | None:
    """The class or module that the nearest heading in code above a section names, or else the page's title."""
    for outer in _sections_above(project, document).get(section, ()):
        title = read_title(outer.heading.title)
        subject = named_by_heading(project, document, outer.heading)
        if subject and isinstance(subject.symbol, PyClass):
            return Holder(subject.name, subject.symbol)
        if title and title.is_code:
            return _module(project, title.name.text)
        if title and title.name.text.istitle() and (cls := _class_with(project, document, title.name.text, section)):
            return cls
    page_title = str((document.front_matter or {}).get("title", "")).strip("`")
    return _module(project, page_title) if "." in page_title else None


@query
def _sections_above(project: Project, document: Document) -> dict[Section, tuple[Section, ...]]:
    """The sections around each one, innermost first. An indented comment that MDX reads as a heading doesn't count."""
    above: dict[Section, tuple[Section, ...]] = {}
    opened: tuple[Section, ...] = ()
    for section in outline(project, document).sections:
        heading = section.heading
        above[section] = tuple(each for each in opened if each.heading.level < heading.level)
        if not heading.text.source.line_text(heading.text.line).startswith("    "):
            opened = (section, *above[section])
    return above


def _module(project: Project, name: str) -> Holder | None:
    module = readable_module(project, name) if is_own(project, name) else None
    return Holder(name, module) if module else None


def _class_with(project: Project, document: Document, word: str, section: Section) -> Holder | None:
    """The class that a plain heading such as "Cart" names, where a section below it shows a method."""
    opening = opening_declaration(section)
    subject = named(project, document, word) if opening and opening.takes_self else None
    return Holder(subject.name, subject.symbol) if subject and isinstance(subject.symbol, PyClass) else None


def title_subject(project: Project, document: Document, heading: Heading) -> Named | None:
    """What the section under a heading is about, as far as its title, its signature or its one table's caption says.

    Beyond `named_by_heading` this is a guess, which the names in the section must bear out.
    """
    subject = named_by_heading(project, document, heading)
    section = outline(project, document).section_at(heading.text.start)
    if section is None or _has_several_subjects(section):
        return None
    if subject or "(" in heading.title.text.replace("()", ""):
        return subject
    title = read_title(heading.title)
    if title and title.name.text.lower() == "constructor" and section.parent:
        return title_subject(project, document, section.parent.heading)
    opening = opening_declaration(section)
    names = (
        *_names_of_only_table(project, document, section),
        opening.name.text if opening and len(declarations(opening.block)) == 1 else None,
        topic_of(heading.title),
        title.name.text if title else None,
    )
    return next(filter(None, (_named_in(project, document, section, name) for name in names if name)), None)


def _has_several_subjects(section: Section) -> bool:
    """Whether its tables have captions that name different things."""
    return len({_caption_name(each) for each in section.blocks if isinstance(each, Table)} - {None}) > 1


def _caption_name(table: Table) -> str | None:
    container = table.parent
    if not isinstance(container, Directive) or not container.argument or container.parent:
        return None
    title = read_title(container.argument)
    return title.name.text if title else topic_of(container.argument)


def _names_of_only_table(project: Project, document: Document, section: Section) -> list[str | None]:
    """The name in the caption of a section's one table, and the only one in the paragraph before its container."""
    tables = [each for each in section.blocks if isinstance(each, Table)]
    # The fields of a field are a part of its row.
    outer = [each for each in tables if not any(_lies_in(each, other) for other in tables)]
    container = outer[0].parent if len(outer) == 1 else None
    if not isinstance(container, Directive):
        return []
    lead = outline(project, document).lead_in(container)
    in_lead = set(CODE_NAME.findall(lead.text.text)) if lead else set()
    return [_caption_name(outer[0]), *(in_lead if len(in_lead) == 1 else ())]


def _lies_in(inner: Block, outer: Block) -> bool:
    return outer.text.start < inner.text.start < outer.text.end


@query
def _entries_by_section(project: Project, document: Document) -> dict[tuple[Section | None, str], ApiEntry]:
    shape = outline(project, document)
    return {
        (shape.section_at(each.target.start), each.target.text.rpartition(".")[2]): each
        for each in reversed(document.api_entries)
    }


@stored_query
def headed_on(project: Project, path: str) -> tuple[Rendered, ...]:
    """The classes and functions to which a page gives a heading in code."""
    page, source = page_at(project, path), project.source(path)
    if page is None or is_marked_past(project, path) or source is None or not _CODE_HEADING.search("\n" + source.text):
        return ()
    found = []
    for document in readable_documents(project, path):
        for heading in document.headings:
            if subject := named_by_heading(project, document, heading):
                name, symbol = subject
                kind, place = "class" if isinstance(symbol, PyClass) else "function", heading.title.location()
                definition, defined_at = full_name(symbol), symbol.location
                found.append(Rendered(name, definition, kind, place, "heading", is_named=True, defined_at=defined_at))
    return tuple(found)


def headed_objects(project: Project) -> list[Rendered]:
    return [each for headed in ask_each(project, headed_on, text_pages(project)).values() for each in headed]


def section_subject(project: Project, document: Document, text: Fragment) -> Named | None:
    """What the heading over this text documents."""
    section = outline(project, document).section_at(text.start)
    return named_by_heading(project, document, section.heading) if section else None


@query
def lists_of(project: Project, document: Document) -> tuple[tuple[ListItem, ...], ...]:
    """The document's lists, each as its items."""
    found: list[list[ListItem]] = []
    latest: dict[Block | None, list[ListItem]] = {}
    for block in document.blocks:
        if isinstance(block, ListItem):
            if block.position == 0 or block.parent not in latest:
                latest[block.parent] = []
                found.append(latest[block.parent])
            latest[block.parent].append(block)
    return tuple(map(tuple, found))
