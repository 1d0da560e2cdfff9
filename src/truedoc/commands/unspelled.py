"""Checks the options of a program whose parser can't be read, by whether the source spells them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from truedoc.commands.grounds import files_that_spell
from truedoc.commands.invocations import Invocation, invocations
from truedoc.commands.model import Opaque
from truedoc.commands.pins import pins_of
from truedoc.commands.programs import Target, providers
from truedoc.commands.tokens import Token, tokens_of
from truedoc.document.model import Document
from truedoc.evidence.lookup import Missing, Namespace
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import names_starting, near_names, occurs

_LONG_OPTION = regex(r"--[a-z][\w-]{2,}")
# Parsers add these by themselves.
_BUILT_IN = ("--help", "--version")


class Unspelled(NamedTuple):
    """The only option of a page's program that the source spells nowhere."""

    invocation: Invocation
    token: Token
    missing: Missing
    peers: int
    """How many other options the page gives that program. Its source has each of them as a string."""


def unspelled_options(project: Project, document: Document) -> Iterator[Unspelled]:
    """Where several are unspelled, or the others are only words of the source, something else supplies the options."""
    given: dict[tuple[Target, str], dict[str, list[tuple[Invocation, Token]]]] = {}
    for invocation in invocations(project, document):
        if isinstance(invocation.program, Opaque) and _is_ours(project, invocation.target):
            tokens = tokens_of(invocation.step.launch.arguments)
            uses = given.setdefault((invocation.target, _subcommand(invocation.target, tokens)), {})
            for name, token in _long_options(tokens):
                uses.setdefault(name, []).append((invocation, token))
    for (target, _), uses in given.items():
        absent = [name for name in uses if not _is_spelled_anywhere(project, name)]
        if len(absent) != 1 or pins_of(project, document):
            continue
        others = uses.keys() - absent
        if others and all(files_that_spell(project, target, each) for each in others):
            missing = _missing(project, target, absent[0])
            yield from (Unspelled(invocation, token, missing, len(others)) for invocation, token in uses[absent[0]])


def _is_ours(project: Project, target: Target) -> bool:
    if target.kind == "module":
        return any(package.name == target.name.partition(".")[0] for package in packages(project))
    provider = providers(project).get(target.name)
    return target.kind == "script" or (provider is not None and not provider.is_installed)


def _subcommand(target: Target, tokens: Sequence[Token]) -> str:
    """The first word, where it may be a subcommand. One subcommand may pass on options that another would refuse."""
    is_word = target.kind != "script" and tokens and re.fullmatch(r"[a-z][a-z-]*", tokens[0].text)
    return tokens[0].text if is_word else ""


def _long_options(tokens: Sequence[Token]) -> Iterator[tuple[str, Token]]:
    for token in takewhile(lambda each: each.text != "--", tokens):
        name = token.option_name
        if name and _LONG_OPTION.fullmatch(name) and name not in _BUILT_IN:
            yield name, token


def _is_spelled_anywhere(project: Project, option: str) -> bool:
    """Whether the source has a word that a parser may make the option of: `use_cache` for `--no-use-cache`."""
    name = option.removeprefix("--")
    stems = {name, re.sub(r"^no[-_]?", "", name)}
    forms = {form for stem in stems for form in (stem, stem.replace("-", "_"), stem.replace("_", "-"))}
    is_abbreviation = any(names_starting(project, form) for form in (name, name.replace("-", "_")))
    return is_abbreviation or any(occurs(project, form) or occurs(project, form.upper()) for form in forms)


def _missing(project: Project, target: Target, option: str) -> Missing:
    near = (f"--{each}" for each in near_names(project, option.removeprefix("--")).typos)
    candidates = tuple(each for each in near if files_that_spell(project, target, each))
    options = Namespace(open_to="the program's parser can't be read")
    return options.lacks(option, f"the source spells `{option}` nowhere", candidates)
