"""Finds the command options whose defaults a page states, in an entry or in pasted `--help` output."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from truedoc.commands.listings.lookups import is_surely_its_help
from truedoc.commands.listings.model import Entry, Subject
from truedoc.commands.listings.pasted import pasted_help
from truedoc.commands.listings.subjects import commands_of_page, programs_of_page
from truedoc.commands.listings.written import headed_at, option_lists
from truedoc.commands.model import FLAG, Opaque, Option
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.settings.model import Key
from truedoc.settings.uses import Use
from truedoc.settings.written import Group, Setting
from truedoc.syntax.python.literals import COMPUTED
from truedoc.text import Fragment
from truedoc.text.regex import regex

_SHARE_IN_COMMON = 2 / 3
# As click and argparse print it: `[default: 8; required]`, `(default: 8)`.
_DEFAULT_IN_HELP = regex(r"(?:\[(?:[^\[\]]{1,80};\s+)?|\()[Dd]efault:\s+(?P<value>[^\s;,()\[\]]{1,80})(?:\)|\]|;\s)")


def option_keys(project: Project, document: Document, use: Use) -> list[Key]:
    """The option in the commands that its list or heading belongs to.

    Where nothing tells, it is that of every command, in each program that has most of the options listed beside it.
    """
    name, offset = use.setting.name, use.setting.text.start
    listed = [each.name for each in use.siblings if each.name.startswith("-")]
    subjects = _subjects_by_name(project, document).get(offset) or [
        subject
        for subject in headed_at(project, document, offset)
        if subject.path and sum(bool(subject.option(each)) for each in listed) >= _SHARE_IN_COMMON * len(listed)
    ]
    if keys := _keys([each.option(name) for each in subjects]):
        return keys
    programs = programs_of_page(project, document)
    # A program that can't be read may be the one that the entries describe.
    if any(isinstance(each.program, Opaque) for each in programs):
        return []
    for program in programs:
        commands = [each.lineage[-1] for each in commands_of_page(project, document) if each.target == program.target]
        known = sum(any(command.option(each) for command in commands) for each in listed)
        if known >= _SHARE_IN_COMMON * len(listed):
            keys += _keys([command.option(name) for command in commands])
    return keys


@query
def _subjects_by_name(project: Project, document: Document) -> dict[int, Sequence[Subject]]:
    """The commands that each listed option may belong to, by the offset of its name."""
    is_all_read = not any(isinstance(each.program, Opaque) for each in programs_of_page(project, document))
    return {
        name.start: listing.subjects
        for listing in option_lists(project, document)
        if listing.held >= _SHARE_IN_COMMON * len(listing.telling) and (is_all_read or listing.tie != "overlap")
        for entry in listing.entries
        for name in entry.names
    }


def defaults_in_help(project: Project, document: Document) -> Iterator[tuple[Use, Fragment, list[Key]]]:
    """Each option of pasted help that states a default, with that default and the option's declaration."""
    for listing in filter(is_surely_its_help, pasted_help(project, document)):
        for entry in listing.entries:
            name = max(entry.names, key=len)
            option = listing.subjects[0].option(name.text)
            if option and (stated := _stated_in_help(project, entry, option)) and (keys := _keys([option])):
                setting = Setting(name.text, name, default=stated)
                use = Use(setting, (name.text,), Group([setting], "reference"), siblings=[setting], shapes=(), keys=())
                yield use, stated, keys


def _stated_in_help(project: Project, entry: Entry, option: Option) -> Fragment | None:
    """The one default that an option's help prints, if it can be compared.

    A flag's can't, since it is printed as one of the flag's names. Nor can a word that the author wrote into the help
    text, which may only describe the value.
    """
    found = list(_DEFAULT_IN_HELP.finditer(entry.text.text))
    if len(found) != 1 or option.arity == FLAG or option.location is None:
        return None
    stated, source = entry.text.group(found[0], "value"), project.source(option.location.path)
    is_value = stated.text[0].isdigit() or stated.text in (option.choices or ())
    return None if not is_value and source and f"efault: {stated.text}" in source.text else stated


def _keys(options: Sequence[Option | None]) -> list[Key]:
    distinct = dict.fromkeys(filter(None, options))
    return [Key(each.name, each.location, _defaults(each)) for each in distinct if each.location]


def _defaults(option: Option) -> tuple[str, ...]:
    """The defaults that a page may state for an option. For `--no-cache`, that is the flag's own or the cache's."""
    is_negating = any(name.startswith(("--no-", "--no_", "--disable", "--without")) for name in option.names)
    if option.arity == FLAG and option.default in {"True", "False"} and is_negating:
        return ("True", "False")
    return (option.default or COMPUTED,)
