"""Judges the options of nested configs, which may depend on the rest of the line or on code around the parser."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from truedoc.commands.model import Command
from truedoc.commands.reading.results import Fault, Match, OptionUse
from truedoc.commands.tokens import Token
from truedoc.queries.project import Project, stored_query
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import core_files_with
from truedoc.vocabulary.words import bare_code

_BARE_WORD = regex(r"(?!(?:null|include\w*)$)[a-z][a-z\d_-]*(?:/[\w-]+)?")


def review_sections(project: Project, command: Command, tokens: Sequence[Token], found: Match) -> None:
    """Amends a match for nested configs.

    An option that the chosen kind of its section lacks becomes a fault, and so does one word given for a whole section.
    A fault is dropped where a plugin or the program's own code may take the option.
    """
    if command.open_options or not (command.screened_by or any(each.is_section for each in command.options)):
        return
    values = dict(_values(tokens))
    if "--help" not in values:
        for use in list(found.options):
            if _is_of_another_kind(command, use, values):
                found.options.remove(use)
                found.faults.append(Fault("option", use.location, use.written, use.path, command, (use.option,)))
            elif use.option.is_section and _is_no_mapping(project, values.get(use.written)):
                found.faults.append(Fault("section", use.location, use.written, use.path, command, (use.option,)))
    for fault in list(found.faults):
        if fault.kind == "option" and (reason := _why_it_may_be_taken(project, command, fault, values)):
            found.faults.remove(fault)
            found.skipped.append((fault.location, reason))


def _values(tokens: Sequence[Token]) -> Iterator[tuple[str, str | None]]:
    """Each option with its value, or with None where that isn't known."""
    for token, following in zip_longest(tokens, tokens[1:]):
        if name := token.option_name:
            holder = token if "=" in token.text else following
            value = holder.text.removeprefix(f"{name}=") if holder and holder.kind == "literal" else None
            yield name, None if token.word.is_optional else value


def _is_of_another_kind(command: Command, use: OptionUse, values: dict[str, str | None]) -> bool:
    """Whether the line chooses a kind of the option's section that doesn't have it."""
    variants = use.option.variants
    selector = command.option(variants[0].partition("=")[0]) if variants else None
    if selector is None or (chosen := values.get(selector.name)) not in (selector.choices or ()):
        return False
    return f"{selector.name}={chosen}" not in variants


def _is_no_mapping(project: Project, value: str | None) -> bool:
    """Whether a section is given one plain word, of which no config can be made."""
    return value is not None and _BARE_WORD.fullmatch(value) is not None and not _has_own_decoders(project)


@stored_query
def _has_own_decoders(project: Project) -> bool:
    """Whether the project may teach its parser to make a config of one word."""
    return any(core_files_with(project, "decode", r"decode\.register"))


def _why_it_may_be_taken(project: Project, command: Command, fault: Fault, values: dict[str, str | None]) -> str | None:
    for name, chosen in values.items():
        selector = command.option(name) if name.endswith(".type") else None
        is_unlisted = selector and selector.open_choices and chosen and chosen not in (selector.choices or ())
        if is_unlisted and fault.written.startswith(name.removesuffix("type")):
            return f"`{chosen}` may come from a plugin, with fields of its own"
    if command.screened_by and not fault.arguments and _is_screened(project, command.screened_by, fault.written):
        return "the program's own code may take it before the parser does"
    return None


@stored_query
def _is_screened(project: Project, screen: str, option: str) -> bool:
    """Whether code that handles the words has the option as a string, or its last part."""
    last = option.removeprefix("--").rpartition(".")[2]
    pattern = re.compile(rf"""["'](?:{re.escape(option)}|\.?{re.escape(last)})=?["']""")
    paths = (screen, *core_files_with(project, "argv", r"sys\.argv"))
    return any(pattern.search(bare_code(project, path)) for path in paths)
