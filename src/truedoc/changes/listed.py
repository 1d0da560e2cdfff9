"""The tables and lists of a page that give inputs or routes an entry each."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.changes.inputs import Input
from truedoc.commands.listings.model import Listing
from truedoc.commands.listings.pasted import pasted_help
from truedoc.commands.listings.written import option_lists
from truedoc.context.doubts import why_not_asserted
from truedoc.context.lexicon.roles import GENERATED_REGION, REGION_END
from truedoc.document.blocks import ListItem
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.python.symbols import full_name
from truedoc.queries.project import Project, query
from truedoc.references.list_subjects import keywords_of
from truedoc.references.listings import lists_of, section_subject
from truedoc.references.parameters import parameter_lists
from truedoc.settings.entries import reference_groups
from truedoc.text import Fragment
from truedoc.text.regex import regex

_NAME_IN_CELL = regex(r"[\s*]*`+\$?(?P<name>[A-Za-z][\w.-]{0,100})`+[\s*]*|\s*(?P<bare>[A-Z]+_[A-Z0-9_]+)\s*")
_NAME_IN_ITEM = regex(r"[-*+] +\**`+\$?(?P<name>[A-Za-z][\w.-]{0,100})[`=]")


class Entries(NamedTuple):
    """One table or list."""

    names: dict[str, Fragment]
    """By their `plain_form`."""
    is_tied: bool
    """The page says whose they are, so their names need not."""
    is_of_another: bool = False
    """They are those of another command or function."""


def plain_form(name: str) -> str:
    """What the spellings of a name have in common: `max_size` for `--max-size` and for `till.max-size`."""
    return name.replace("\\", "").lstrip("-").replace("-", "_").rpartition(".")[2]


def is_kept_by_hand(project: Project, document: Document, entry: Fragment) -> bool:
    """Whether an entry's list is current, and no comment above it in its section says that a tool writes it."""
    section = outline(project, document).section_at(entry.start)
    start = section.heading.text.start if section else 0
    above = [each.text for each in document.comments if start <= each.start < entry.start]
    is_generated = bool(above) and GENERATED_REGION.search(above[-1]) and not REGION_END.search(above[-1])
    return not is_generated and not why_not_asserted(project, document, entry, "code")


def lists_for(project: Project, document: Document, declared: Input) -> list[Entries]:
    """The document's lists that may hold an input and its siblings."""
    if declared.kind == "option":
        listings = (*option_lists(project, document), *pasted_help(project, document))
        return [_of_options(each, declared) for each in listings]
    if declared.kind == "parameter":
        return list(_of_parameters(project, document, declared))
    return list(_of_settings(project, document))


def _of_options(listing: Listing, declared: Input) -> Entries:
    names = {plain_form(name.text): name for entry in listing.entries for name in entry.names}
    commands = [(each.target, each.path) for each in listing.subjects]
    is_tied = declared.command in commands and (len(commands) == 1 or listing.tie != "overlap")
    path = declared.command[1] if declared.command else ()
    # What a command above takes may be listed once for all below it.
    is_of_another = listing.tie != "overlap" and all(path[: len(each)] != each for _, each in commands)
    return Entries(names, is_tied, is_of_another)


def _of_parameters(project: Project, document: Document, declared: Input) -> Iterator[Entries]:
    for listing in parameter_lists(project, document):
        is_own = full_name(listing.symbol).removesuffix(".__init__") == declared.owner
        names = {each.name.text: each.name for each in listing.parameters}
        yield Entries(names, is_own and not listing.is_signature, not is_own)
    for items in lists_of(project, document) if document.owner is None else ():
        # Under a function's own heading, bullets need no label to be its parameters.
        subject = section_subject(project, document, items[0].text)
        if subject and full_name(subject.symbol) == declared.owner and items[0].parent is None:
            names = _leading_names(items)
            yield Entries(names, is_tied=names.keys() <= keywords_of(project, subject.symbol))
    attributes = {each.name.text: each.name for each in document.fields if each.kind == "attribute"}
    if attributes and document.owner and f"{document.owner.module}.{document.owner.qualname}" == declared.owner:
        yield Entries(attributes, is_tied=True)


@query
def _of_settings(project: Project, document: Document) -> tuple[Entries, ...]:
    lists = [group.settings for group in reference_groups(project, document) if group.origin == "reference"]
    for settings in lists:
        lists += [children for setting in settings for children in setting.children]
    # An entry `till.size` lists the key `till` too.
    found = [{plain_form(part): each.text for each in listed for part in each.name.split(".")} for listed in lists]
    # A column of names is a list whatever its header, and so are bullets that open with names.
    for table in document.tables:
        cells = ((row[0], _NAME_IN_CELL.fullmatch(row[0].text)) for row in table.rows if len(row) > 1)
        names = (cell.group(match, "name" if match["name"] else "bare") for cell, match in cells if match)
        found.append({plain_form(name.text): name for name in names})
    found += map(_leading_names, lists_of(project, document))
    return tuple(Entries(names, is_tied=False) for names in found if names)


def _leading_names(items: tuple[ListItem, ...]) -> dict[str, Fragment]:
    leads = ((item.text, _NAME_IN_ITEM.match(item.text.text)) for item in items)
    return {plain_form(match["name"]): text.group(match, "name") for text, match in leads if match}
