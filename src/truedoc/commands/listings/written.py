"""Finds a page's tables and lists of options, and the command that each describes."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Hashable, Iterator

from truedoc.commands.invocations import invocations
from truedoc.commands.listings.heads import entry_in
from truedoc.commands.listings.model import Entry, Listing, Subject, telling_entries
from truedoc.commands.listings.subjects import commands_of_page
from truedoc.document.blocks import Block, Definition, Directive, Heading, ListItem, Paragraph, Table
from truedoc.document.model import Document
from truedoc.document.sections import Section, outline
from truedoc.queries.project import Project, query
from truedoc.text import Fragment
from truedoc.text.regex import regex

_LONG_OPTION = regex(r"--[A-Za-z]")
_DIRECTIVES = ("option", "cmdoption")
_WORD = regex(r"\w[\w.:-]*+(?<![.:])|\w+")
_CODE = regex(r"`+([^`]{1,200})`")
_COLUMNS_OF_NAMES = 2
_MOST_ENTRIES = 2_000


@query
def option_lists(project: Project, document: Document) -> tuple[Listing, ...]:
    """The page's lists of options. One counts if a command of the page's programs has at least half of them."""
    if document.owner or not _LONG_OPTION.search(document.text.text):
        return ()
    lists = _lists(project, document)
    if not lists:
        return ()
    names: dict[Hashable, set[str]] = {each.key: _names_of(each) for each in commands_of_page(project, document)}
    return tuple(filter(None, (_tied(project, document, block, tuple(entries), names) for block, entries in lists)))


def headed_at(project: Project, document: Document, offset: int) -> list[Subject]:
    """The commands that the nearest heading with a command's name stands for: "shop order", or "order" under "shop"."""
    section = outline(project, document).section_at(offset)
    titles = [tuple(_WORD.findall(each.heading.plain.lower())) for each in section.lineage()] if section else []
    for index, title in enumerate(titles):
        named = [each for each in commands_of_page(project, document) if _words(each)[-len(title) :] == title]
        around = {word for each in titles[index:] for word in each}
        surest = [each for each in named if around.issuperset(each.path)]
        # A heading such as "Options" is no deeper subcommand of that name, unless its parent is named too.
        if found := surest or (named if index == len(titles) - 1 else []):
            deepest = max(len(each.path) for each in found)
            return [each for each in found if len(each.path) == deepest]
    return []


def _names_of(subject: Subject) -> set[str]:
    return {name for command in subject.lineage for option in command.options for name in option.names}


def _lists(project: Project, document: Document) -> list[tuple[Block, list[Entry]]]:
    """The runs of entries that stand together, each with its first block. A paragraph between items ends a run."""
    shape = outline(project, document)
    lists: dict[Hashable, tuple[Block, list[Entry]]] = {}
    opening: dict[Block | None, Block] = {}
    for block in document.blocks:
        holder = block.parent
        is_first = opening.setdefault(holder, block) is block
        if not isinstance(block, Table) and any(map(_is_table, block.ancestors())):
            continue
        entries = list(_entries(block, is_first=is_first))
        if isinstance(block, Paragraph) and not entries and not isinstance(holder, (ListItem, Definition, Directive)):
            opening[None] = block
        if not entries:
            continue
        section = shape.section_at(block.text.start)
        if isinstance(block, Table):
            place: Hashable = block
        elif isinstance(block, Heading):
            place = section.parent if section else None
        else:
            place = (section, holder.parent, opening.get(None)) if isinstance(holder, ListItem) else (section, holder)
        lists.setdefault(place, (block, []))[1].extend(entries)
    return [(block, entries[:_MOST_ENTRIES]) for block, entries in lists.values()]


def _is_table(block: Block) -> bool:
    return isinstance(block, Table) or (isinstance(block, Directive) and block.name.endswith("table"))


def _entries(block: Block, *, is_first: bool) -> Iterator[Entry]:
    heads: list[Fragment] = []
    if isinstance(block, Table):
        yield from filter(None, map(_row, block.rows))
    elif isinstance(block, Heading):
        heads = [block.title]
    elif isinstance(block, Definition):
        heads = [block.term]
    elif isinstance(block, Directive) and block.argument and block.name.rpartition(":")[2] in _DIRECTIVES:
        heads = [block.argument]
    elif isinstance(block, Paragraph) and (is_first if isinstance(block.parent, ListItem) else _is_labelled(block)):
        heads = [block.text]
    yield from filter(None, (entry_in(head, block.text) for head in heads))


def _is_labelled(paragraph: Paragraph) -> bool:
    """Whether it opens with a term, as in "`--size`: how large", and not with the subject of a sentence."""
    return re.match(r"[*`]+-[^\n]{0,100}?[*`] ?(?::|\(|[-–—]+ |\n|$)", paragraph.text.text) is not None


def _row(cells: tuple[Fragment, ...]) -> Entry | None:
    """The entry in a row of a table, where the short and the long name may each have a column."""
    filled = [cell.strip() for cell in cells[:_COLUMNS_OF_NAMES] if cell.text.strip(" -")]
    entry = entry_in(filled[0], Fragment.join(cells)) if filled else None
    if entry and filled[1:] and not any(name.text.startswith("--") for name in entry.names):
        long = entry_in(filled[1], entry.text)
        return long._replace(names=entry.names + long.names) if long else entry
    return entry


def _tied(
    project: Project, document: Document, block: Block, entries: tuple[Entry, ...], names: dict[Hashable, set[str]]
) -> Listing | None:
    """The entries as a listing, tied to the commands that they describe. None where no command has half of them.

    `names` has the options of each of the page's commands.
    """
    written = [{name.text for name in entry.names} for entry in telling_entries(entries)]
    held = {key: sum(not known.isdisjoint(each) for each in written) for key, known in names.items()}
    most = max(held.values(), default=0)
    if not most or 2 * most < len(written):
        return None
    # A heading that opens a list of headings is an entry itself.
    start = block.text.start - 1
    # Under a program's name, or a group's, the list may be that of any command below.
    headed = [
        each
        for each in headed_at(project, document, start)
        if held[each.key] == most or (2 * held[each.key] >= len(written) and not _has_commands(each))
    ]
    if headed:
        # A project's name heads whole pages, whatever they list.
        is_title = headed[0].target.kind == "program" and not headed[0].path
        most_of_headed = max(held[each.key] for each in headed)
        return Listing(entries, tuple(headed), "place" if is_title else "heading", most_of_headed)
    best = [each for each in commands_of_page(project, document) if held[each.key] == most]
    if placed := _placed(project, document, block, outline(project, document).section_at(start), best):
        return Listing(entries, tuple(placed), "place", most)
    return Listing(entries, tuple(sorted(best, key=lambda each: len(each.path))), "overlap", most)


def _words(subject: Subject) -> tuple[str, ...]:
    return (posixpath.basename(subject.target.name).lower(), *subject.path)


def _placed(
    project: Project, document: Document, block: Block, section: Section | None, best: list[Subject]
) -> list[Subject]:
    """Those of `best` that the lead-in names in code or a heading mentions, or else those that the section runs."""
    lead = outline(project, document).lead_in(block)
    texts = [" ".join(_CODE.findall(lead.text.text))] if lead else []
    lineage = section.lineage()[:2] if section else []
    for text in (*texts, *(each.heading.plain for each in lineage)):
        words = set(_WORD.findall(text.lower()))
        if named := [each for each in best if _words(each)[-1] in words and (each.path or not _has_commands(each))]:
            return named
    for start in [each.heading.text.start for each in lineage] or [0]:
        run = {
            (each.target, each.path)
            for each in invocations(project, document)
            if start <= each.step.script.code.start < block.text.start
        }
        if shown := [each for each in best if each.key in run]:
            return shown
    return []


def _has_commands(subject: Subject) -> bool:
    return bool(subject.lineage[-1].commands)
