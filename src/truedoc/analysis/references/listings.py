"""Hand-written references in Markdown: lists whose items each open with a name, under the name of what has them."""

from __future__ import annotations

import re
from typing import NamedTuple

from truedoc.analysis.outline import outline
from truedoc.analysis.python import PyClass, PyFunction, homes_of, is_own, resolve, resolve_in
from truedoc.analysis.references.model import PythonReference
from truedoc.analysis.references.scope import DOTTED, example_names
from truedoc.model.blocks import Block, Heading, ListItem
from truedoc.model.document import Document
from truedoc.model.lookup import Found
from truedoc.model.project import Project, query
from truedoc.text import Fragment

_TITLE = re.compile(rf"[`*]*(?:class |def |async def )?(?P<name>{DOTTED})(?:\(.*)?[`*]*")
_MEMBER = re.compile(r"[-*+] +\**`+(?:(?:async )?def )?\.(?P<name>[^\W\d]\w*)[`(]")


class Named(NamedTuple):
    name: str
    symbol: PyClass | PyFunction


def named(project: Project, document: Document, name: str) -> Named | None:
    """The one class or function of the project that a name in the text can mean."""
    first, _, rest = name.partition(".")
    bound = example_names(project, document)
    if not is_own(project, name):
        homes = [bound[first]] if first in bound else [home for home, _ in homes_of(project, first)]
        if len(homes) != 1 or homes[0] is None:
            return None
        name = f"{homes[0]}.{rest}".rstrip(".")
    answer = resolve(project, name)
    symbol = answer.value if isinstance(answer, Found) else None
    return Named(name, symbol) if isinstance(symbol, PyClass | PyFunction) else None


def title_subject(project: Project, document: Document, heading: Heading) -> Named | None:
    """What a heading documents, where it is nothing but a name or a signature."""
    match = _TITLE.fullmatch(heading.title.text.replace("\\_", "_"))
    if match is None or not re.search(r"[`(._]|[a-z][A-Z]", match[0]):
        return None  # A plain word is just a title.
    return named(project, document, match["name"])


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


def listed_members(project: Project, document: Document) -> list[PythonReference]:
    """Items such as `.total` under a heading that names a class. Most of a list must be members, or it is none."""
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
