"""Whether a reference entry tells its reader that its subject is deprecated."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import dropwhile, takewhile

from truedoc.document.blocks import Block, Definition, Heading, ListItem, Table
from truedoc.document.model import Document
from truedoc.document.sections import Section, outline
from truedoc.evidence.lookup import Found
from truedoc.python.deprecations import deprecations, mark_of_whole
from truedoc.python.facts.model import Deprecation
from truedoc.python.inference import resolve_in
from truedoc.python.marks import docstring_of
from truedoc.python.names import global_symbol
from truedoc.python.symbols import External, PyClass, PyFunction, PyVariable, Symbol, location_of
from truedoc.queries.project import Project
from truedoc.references.parameters import Listed
from truedoc.references.rendered import inherited_docstring
from truedoc.text import Fragment
from truedoc.text.deprecation import has_the_word, hints_in_entry, passage_hints
from truedoc.text.regex import regex, whole_name

# These deprecate without touching the docstring.
_SILENT_DECORATORS = ("warnings.", "typing.", "typing_extensions.", "deprecated.deprecated", "deprecated.classic.")
_EDITS_DOCSTRING = regex(r"\.__doc__ *\+?=(?!=)(?! *\w+\.__doc__\n)")
# A blank line, a bullet, a table's row, a field, or a parameter's `name (type): `.
_STARTS_ITEM = regex(r"\n\s*(?:\n|[-*|:]|\w+(?: \(.*\))?: )")
# What follows "use" is the successor.
_ENDS_ITEM = regex(r"(?i)\n\n(?!   )|\n\s*[-*|:]|\buse\b")
_ITEM_REACH = 200


def entry_admits(project: Project, document: Document, text: Fragment, block: Block | None, name: str) -> bool:
    """Whether the page says so in the entry at `text`, in the sections around it, or in a sentence that names it."""
    shape = outline(project, document)
    around = [text.source.line_text(text.line), str(document.front_matter)]
    if block:
        around.append(block.text.text)
    if section := shape.section_at(text.start):
        around += _in_sections(document, section, text, block)
    lead = shape.lead_in(block) if block and not isinstance(block, Heading) else None
    last_name = name.rpartition(".")[2]
    if lead and block and lead.parent is block.parent:
        # Above an entry that only has it among its members, words such as "no longer" may be about anything.
        is_named = whole_name(last_name).search(block.text.text) is not None
        if is_named or lead.text.text.endswith(":") or passage_hints(lead.text.text):
            around.append(lead.text.text)
    return any(map(_hints, around)) or _hints_by_name(document.text.text, last_name)


def parameter_admits(document: Document, listed: Listed) -> bool:
    """Whether its type or description says so, or a sentence elsewhere that names it."""
    return any(_hints(each.text) for each in listed.about) or _hints_by_name(document.text.text, listed.name.text)


def renders_a_note(project: Project, document: Document, symbol: Symbol, mark: Deprecation) -> bool:
    """Whether a generated entry says so: from a docstring, or because a decorator or the site adds a note."""
    if isinstance(symbol, PyVariable):
        return True  # Tools that render a model's fields show their options.
    if any(_hints(each) for each in _docstrings_shown(project, symbol) if each):
        return True
    is_by_decorator = mark.location == location_of(symbol)
    if not isinstance(symbol, (PyClass, PyFunction)) or not is_by_decorator:
        return False
    site = document.page.site
    if site and has_the_word(str(site.extensions)):
        return True
    decorators = (global_symbol(project, symbol.module, each.callee) for each in symbol.facts.decorators)
    return any(_may_edit_docstring(project, each) for each in decorators)


def _hints(text: str) -> bool:
    return any(hints_in_entry(text))


def _in_sections(document: Document, section: Section, text: Fragment, block: Block | None) -> Iterator[str]:
    """The headings above an entry, and the text under them that applies to it."""
    entries = {each.block for each in document.api_entries}
    has_section_to_itself = isinstance(block, Heading) or len(entries.intersection(section.blocks)) == 1

    def is_opening_note(each: Block) -> bool:
        is_listing = isinstance(each, (Table, ListItem, Definition))
        return each not in entries and each.text.end <= text.start and not is_listing

    for each in section.lineage():
        yield each.heading.plain
        # Notes that open a section hold for all of it; what follows an entry is about that entry.
        applying = each.blocks if each is section and has_section_to_itself else takewhile(is_opening_note, each.blocks)
        yield from (inner.text.text for inner in applying)
    if block in entries:
        # An entry's text needn't be indented under it: it runs up to the next entry.
        later = dropwhile(entries.__contains__, (each for each in section.blocks if each.text.start > text.start))
        yield from (each.text.text for each in takewhile(lambda each: each not in entries, later))


def _hints_by_name(text: str, name: str) -> bool:
    """Whether one sentence, item or `deprecated` note has both the name and a hint."""
    word = whole_name(name)
    for hint in hints_in_entry(text):
        before = _STARTS_ITEM.split(text[max(0, hint.start() - _ITEM_REACH) : hint.start()])[-1]
        after = _ENDS_ITEM.split(text[hint.end() : hint.end() + _ITEM_REACH])[0]
        if word.search(before) or word.search(after):
            return True
    return False


def _docstrings_shown(project: Project, symbol: Symbol) -> Iterator[str | None]:
    yield docstring_of(project, symbol) or inherited_docstring(project, symbol)
    if isinstance(symbol, PyClass) and isinstance(constructor := resolve_in(project, symbol, "__init__"), Found):
        yield docstring_of(project, constructor.value)
    if isinstance(symbol, PyFunction) and symbol.owner and mark_of_whole(deprecations(project, symbol.owner)):
        yield docstring_of(project, symbol.owner)


def _may_edit_docstring(project: Project, decorator: Symbol) -> bool:
    if isinstance(decorator, External):
        return has_the_word(decorator.name) and not decorator.name.startswith(_SILENT_DECORATORS)
    place = location_of(decorator)
    source = project.source(place.path) if place else None
    return source is None or bool(_EDITS_DOCSTRING.search(source.text))
