"""Hand-written references in Markdown: lists whose items each open with a name, under the name of what has them."""

from __future__ import annotations

import re
from typing import NamedTuple

from truedoc.context.role_signs.marks import is_marked_past
from truedoc.discovery.pages import page_at
from truedoc.document.blocks import Block, Definition, Heading, ListItem
from truedoc.document.claims import ApiEntry
from truedoc.document.model import Document
from truedoc.document.sections import Section, outline
from truedoc.evidence.lookup import Found, Missing
from truedoc.packaging.packages import packages
from truedoc.python.entries import entry_target
from truedoc.python.inference import resolve, resolve_in
from truedoc.python.modules import is_own
from truedoc.python.survey import homes_of
from truedoc.python.symbols import PyClass, PyFunction, full_name
from truedoc.queries.project import Project, ask_each, query, stored_query
from truedoc.references.meanings import DOTTED, absolute, example_names, is_python_itself
from truedoc.references.model import PythonReference
from truedoc.references.rendered import Rendered, readable_documents, text_pages
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import occurs

_TITLE = regex(rf"[`*]*(?:class |def |async def )?(?P<name>{DOTTED})(?:\(.*)?[`*]*")
_MEMBER = regex(r"[-*+] +\**`+(?:(?:async )?def )?\.(?P<name>[^\W\d]\w*)[`(]")
_EXPORT = regex(r"(?:[-*+] +)?`+(?P<name>[A-Z][a-z]\w*|[a-z]\w*(?=\(\)))(?:\(\))?`")
_CODE_HEADING = regex(r"\n(?:#+ +(?:`|\w+[.(])|``.*\n[-=~^]{3})")
_FEWEST_EXPORTS = 4
_LEAST_SHARE_EXPORTED = 0.7


class Named(NamedTuple):
    name: str
    symbol: PyClass | PyFunction


def named(project: Project, document: Document, name: str) -> Named | None:
    """The one class or function of the project that a name in the text can mean."""
    first, _, rest = name.partition(".")
    bound = example_names(project, document)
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


def title_subject(project: Project, document: Document, heading: Heading) -> Named | None:
    """What a heading documents, where it is nothing but a name or a signature."""
    match = _TITLE.fullmatch(heading.title.text.replace("\\_", "_"))
    if match is None or not re.search(r"[`(._]|[a-z][A-Z]", match[0]):
        return None  # A plain word is just a title.
    name = match["name"]
    section = outline(project, document).section_at(heading.text.start)
    if "." in name or section is None:
        return named(project, document, name)
    # A bare name means the entry under it or a member of the class above it, sooner than a namesake elsewhere.
    entry = _entries_by_section(project, document).get((section, name))
    above = title_subject(project, document, section.parent.heading) if section.parent and not entry else None
    if entry:
        name, answer = entry_target(project, document, entry)
    elif (
        above
        and isinstance(above.symbol, PyClass)
        and not isinstance(answer := resolve_in(project, above.symbol, name), Missing)
    ):
        name = f"{above.name}.{name}"
    else:
        return named(project, document, name)
    symbol = answer.value if isinstance(answer, Found) else None
    return Named(name, symbol) if isinstance(symbol, (PyClass, PyFunction)) else None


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
            if subject := title_subject(project, document, heading):
                name, symbol = subject
                kind, place = "class" if isinstance(symbol, PyClass) else "function", heading.title.location()
                found.append(
                    Rendered(
                        name, full_name(symbol), kind, place, tool="heading", is_named=True, defined_at=symbol.location
                    )
                )
    return tuple(found)


def headed_objects(project: Project) -> list[Rendered]:
    return [each for headed in ask_each(project, headed_on, text_pages(project)).values() for each in headed]


def section_subject(project: Project, document: Document, text: Fragment) -> Named | None:
    section = outline(project, document).section_at(text.start)
    return title_subject(project, document, section.heading) if section else None


@query
def lists_of(project: Project, document: Document) -> tuple[tuple[ListItem, ...], ...]:
    found: list[list[ListItem]] = []
    latest: dict[Block | None, list[ListItem]] = {}
    for block in document.blocks:
        if isinstance(block, ListItem):
            if block.position == 0 or block.parent not in latest:
                latest[block.parent] = []
                found.append(latest[block.parent])
            latest[block.parent].append(block)
    return tuple(map(tuple, found))


def listed_exports(project: Project, document: Document) -> list[PythonReference]:
    """The references in items or terms that each open with a name, where nearly all are one package's exports."""
    terms: dict[object, list[Block]] = {}
    for block in document.blocks:
        if isinstance(block, Definition) and not block.is_field:
            terms.setdefault((block.parent, outline(project, document).section_at(block.text.start)), []).append(block)
    found: list[PythonReference] = []
    for blocks in (*lists_of(project, document), *terms.values()):
        led = [(each.text.group(match, "name"), each) for each in blocks if (match := _EXPORT.match(each.text.text))]
        for package in dict.fromkeys(each.name for each in packages(project)) if len(led) >= _FEWEST_EXPORTS else ():
            references = [
                PythonReference(text, "member", block, *absolute(project, f"{package}.{text.text}"))
                for text, block in led
            ]
            hits = [each for each in references if isinstance(each.answer, Found)]
            if len(hits) >= max(_FEWEST_EXPORTS - 1, _LEAST_SHARE_EXPORTED * len(led)):
                found += [each for each in references if each in hits or not _may_be_foreign(project, each.text.text)]
    return found


def _may_be_foreign(project: Project, name: str) -> bool:
    return is_python_itself(name) or occurs(project, name)


def listed_members(project: Project, document: Document) -> list[PythonReference]:
    """The references in items such as `.total` under a heading that names a class.

    A list counts only if at least half of its items are members.
    """
    found: list[PythonReference] = []
    if "`." not in document.text.text and "`def ." not in document.text.text:
        return found
    for items in lists_of(project, document):
        matches = [(item, match) for item in items if (match := _MEMBER.match(item.text.text))]
        subject = section_subject(project, document, items[0].text) if matches and items[0].parent is None else None
        if subject and isinstance(subject.symbol, PyClass):
            references = [
                PythonReference(
                    item.text.group(match, "name"),
                    "member",
                    item,
                    f"{subject.name}.{match['name']}",
                    resolve_in(project, subject.symbol, match["name"]),
                )
                for item, match in matches
            ]
            if 2 * sum(isinstance(each.answer, Found) for each in references) >= len(references):
                found += references
    return found
