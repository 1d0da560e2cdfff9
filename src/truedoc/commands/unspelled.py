"""Checks the options that no parser accepts or refuses, by whether the source spells them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from truedoc.commands.grounds import options_of, why_script_may_be_another, with_removal
from truedoc.commands.invocations import Invocation, invocations
from truedoc.commands.launchers import is_interpreter
from truedoc.commands.model import Opaque, Program
from truedoc.commands.newcomers import why_brought_along
from truedoc.commands.option_sources import declaring_files, forms_of, is_composed, unspelled_part
from truedoc.commands.other_takers import drops_leftovers, loads_plugins, names_command, why_others_take_options
from truedoc.commands.own_code import is_own, own_code
from truedoc.commands.programs import Target
from truedoc.commands.reading.line import PASSED_ON
from truedoc.commands.tokens import Token, tokens_of
from truedoc.context.stand_ins import is_made_up
from truedoc.document.model import Document
from truedoc.evidence.lookup import Missing, Namespace
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project
from truedoc.text import Location
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import near_names

_LONG_OPTION = regex(r"--[a-z][\w-]{2,80}(?:\.[\w-]{1,80}){0,8}")
_SHORT_OPTION = regex(r"-[a-zA-Z]")
_PLAIN_WORD = regex(r"[a-z][a-z_-]*")
# Among the reasons for which a command is open, those that say that it takes the options of others.
_TAKES_OTHERS = regex(r"takes any keyword|outside the repository|plugin")
_DEEPEST_SUBCOMMAND = 2
_SIBLINGS_FOR_ANOTHER_STRANGER = 10
"""A page may give a command one option that the source doesn't declare, and one more for so many that it does."""
# Libraries and launchers add these by themselves.
_BUILT_IN = regex(
    r"--(?:help.*|version|usage|verbose|quiet|(?:no-)?ansi|no-interaction|(?:install|show)-completion|local[-_]rank"
    r"|config(?:[-_](?:path|name|dir|file))?|print_\w+|multirun|cfg|info|resolve|flagfile|verbosity|\w*logtostderr"
    r"|hydra-help|shell-completion|package|run|.*\.(?:type|help|class_path))"
)


class Given(NamedTuple):
    """An option on a command line that the parser has neither accepted nor refused."""

    invocation: Invocation
    name: str
    location: Location


class Unspelled(NamedTuple):
    """An option that the source spells nowhere."""

    invocation: Invocation
    location: Location
    missing: Missing
    grounds: Grounds


class Sibling(NamedTuple):
    """The first use on a page of an option that the source declares."""

    location: Location
    cause: str


@dataclass(eq=False)
class _Group:
    """The options that one page gives one command."""

    invocation: Invocation
    """The page's first line with that command."""
    words: tuple[str, ...]
    """What may name a subcommand that the parser isn't known to have."""
    cause: str
    accepted: set[str] = field(default_factory=set)
    unsettled: dict[str, list[Given]] = field(default_factory=dict)


def unsettled_options(invocation: Invocation) -> dict[Location, str]:
    """Where a line has options that were neither accepted nor refused, and why."""
    if isinstance(invocation.program, Opaque):
        named = ((token, token.option_name) for token in tokens_of(invocation.step.launch.arguments))
        options = ((token, name) for token, name in named if name and name.lstrip("-")[:1].isalpha())
        return {token.location(0, len(name)): invocation.program.reason for token, name in options}
    found = {location: reason for kind, location, reason in invocation.match.doubts if kind == "option"}
    return found | dict(invocation.match.skipped)


def judge_by_spelling(project: Project, document: Document) -> Iterator[Unspelled | Sibling]:
    """The unsettled options of the project's own programs that the source spells nowhere.

    Their siblings, which the source does declare, are yielded too, as claims that hold. Where a page gives a command
    several options that the source doesn't declare, something else must supply them, and only slips are reported.
    """
    for group in _groups(project, document):
        target = group.invocation.target
        files = {name: declaring_files(project, target, name) for name in group.unsettled}
        lacking = {name: _missing(project, group, name) for name in group.unsettled}
        spelled = [name for name in files if not lacking[name]]
        declared = [name for name in spelled if files[name] or is_composed(project, target, name)]
        slips = [name for name, missing in lacking.items() if missing and missing.slip()]
        siblings = {*declared, *group.accepted}
        strangers = len(files) - len(declared) - len(slips)
        is_telling = strangers <= 1 + len(siblings) // _SIBLINGS_FOR_ANOTHER_STRANGER
        if is_telling:
            yield from (Sibling(group.unsettled[name][0].location, group.cause) for name in declared)
        homes = sorted({path for name in declared for path in files[name] if _is_shared(path, files)})
        for name, missing in lacking.items():
            if missing and (is_telling or (name in slips and siblings)):
                for given in group.unsettled[name]:
                    rival = _why_another_may_take_it(project, given, group.words, homes)
                    grounds = _grounds(project, document, given, missing, siblings, rival)
                    # A slip needs no peers, and isn't held against the options that do.
                    is_settled = name in slips and not grounds.doubt_about("referent")
                    grounds = grounds.among(None if is_settled else group.cause)
                    yield Unspelled(given.invocation, given.location, missing, grounds)


def _is_shared(path: str, files: dict[str, tuple[str, ...]]) -> bool:
    """Whether a file is likely the parser's: it declares several of the options, or is alone in declaring one."""
    owners = [each for each in files.values() if path in each]
    return len(owners) > 1 or len(owners[0]) == 1


def _groups(project: Project, document: Document) -> list[_Group]:
    groups: dict[tuple[Target, tuple[str, ...], bool], _Group] = {}
    candidates = [each for each in invocations(project, document) if not each.is_another_version]
    targets = {each.target for each in candidates if unsettled_options(each) and is_own(project, each.target)}
    for invocation in candidates:
        if invocation.target not in targets or any(each.kind == "command" for each in invocation.match.faults):
            continue
        tokens = tokens_of(invocation.step.launch.arguments)
        words = _unknown_subcommand(invocation, tokens)
        # A subcommand that the source lacks is a plugin's, or another rule's to report.
        if words and unspelled_part(project, invocation.target, f"--{words[0]}"):
            continue
        unsettled, accepted = unsettled_options(invocation), {use.location for use in invocation.match.options}
        for name, location, follows_script in _long_options(tokens):
            key = (invocation.target, (*invocation.path, *words), follows_script)
            group = groups.setdefault(key, _Group(invocation, words, _cause(invocation, words, follows_script)))
            if location in accepted:
                group.accepted.add(name)
            elif unsettled.get(location, PASSED_ON) != PASSED_ON:
                group.unsettled.setdefault(name, []).append(Given(invocation, name, location))
    return [group for group in groups.values() if group.unsettled]


def _long_options(tokens: Sequence[Token]) -> Iterator[tuple[str, Location, bool]]:
    """Each long option up to `--` or another program's name, and whether a script's name comes before it."""
    follows_script = False
    for token in takewhile(lambda each: each.text != "--" and not is_interpreter(each.text), tokens):
        name = token.option_name
        if name is None:
            follows_script |= token.text.endswith((".py", ".sh")) and not token.text.startswith("-")
        elif _LONG_OPTION.fullmatch(name) and not _BUILT_IN.fullmatch(name) and not token.word.is_quoted:
            yield name, token.location(0, len(name)), follows_script


def _unknown_subcommand(invocation: Invocation, tokens: Sequence[Token]) -> tuple[str, ...]:
    """The words that may name a subcommand which the parser isn't known to have."""
    command, program = invocation.command, invocation.program
    if command and not command.open_commands and not (isinstance(program, Program) and program.intercepted):
        return ()
    known = {use.location for use in invocation.match.commands} | {use.location for use in invocation.match.options}
    leading = (each.text for each in tokens if each.location() not in known and not _SHORT_OPTION.fullmatch(each.text))
    return tuple(takewhile(_PLAIN_WORD.fullmatch, leading))[:_DEEPEST_SUBCOMMAND]


def _cause(invocation: Invocation, words: tuple[str, ...], follows_script: bool) -> str:
    """The name of the population in which the line's options are counted.

    One subcommand may pass on what another refuses, so each is counted apart, unless the parser lists options.
    """
    command = invocation.command
    if command and any(each.location for each in command.options) and not words and not follows_script:
        return options_of(invocation)
    title = " ".join((invocation.target.name, *invocation.path, *words))
    return f"options of `{title}`" + (" that follow a script" if follows_script else "")


def _missing(project: Project, group: _Group, option: str) -> Missing | None:
    invocation = group.invocation
    part = unspelled_part(project, invocation.target, option)
    if part is None:
        return None
    before, _, after = option.rpartition(part)
    near = (each for form in forms_of(part)[:2] for each in near_names(project, form).typos)
    written = (each.replace("_", "-") if "-" in part else each for each in near)
    own = [f"{before}{each}{after}" for each in written if declaring_files(project, invocation.target, each)]
    command = invocation.command
    listed = [name for each in command.options for name in each.names] if command else []
    options = Namespace(open_to="the program's parser can't be read in full")
    return options.lacks(option, f"the source spells `{part}` nowhere", (*listed, *own))


def _grounds(
    project: Project, document: Document, given: Given, missing: Missing, siblings: set[str], rival: str | None
) -> Grounds:
    """`siblings` are the page's other options for the command that hold. `rival` says who else may take it."""
    added = why_brought_along(project, document, given.invocation.command, given.name)
    grounds = missing.grounds().doubted("context", added)
    if is_made_up(given.name):
        grounds = grounds.doubted("context", f"`{given.name}` reads as a stand-in")
    if rival:
        return grounds.doubted("referent", rival)
    section = given.name.rpartition(".")[0]
    if section and not any(each.startswith(f"{section}.") for each in siblings):
        is_new = unspelled_part(project, given.invocation.target, section)
        grounds = grounds.doubted("referent", None if is_new else f"`{section}` may be another package's settings")
    elif not siblings:
        grounds = grounds.doubted("referent", why_script_may_be_another(document, given.invocation))
    return with_removal(project, grounds, given.name)


def _why_another_may_take_it(project: Project, given: Given, words: tuple[str, ...], homes: list[str]) -> str | None:
    """Why an option may be for another program, a plugin or another package.

    `words` may name a subcommand, and `homes` are the files that declare the option's siblings.
    """
    invocation = given.invocation
    command = invocation.command
    places = (command.location, *(each.location for each in command.options)) if command else ()
    paths = (*own_code(project, invocation.target).files[:1], *(each.path for each in places if each), *homes)
    reason = unsettled_options(invocation)[given.location]
    is_tolerant = _takes_unknown(invocation, reason) and not any(drops_leftovers(project, path) for path in paths)
    # Where no parser was found, the package that gets the arguments is most likely the framework.
    has_parser = isinstance(invocation.program, Program) or invocation.program.has_parser
    if is_tolerant or (has_parser and _TAKES_OTHERS.search(reason)):
        return f"it may be for another program or package: {reason}"
    is_unclaimed = words and not any(names_command(project, path, words[0]) for path in paths)
    if is_unclaimed and any(loads_plugins(project, path) for path in paths):
        return f"`{words[0]}` may be a plugin's command"
    return next(filter(None, (why_others_take_options(project, path) for path in dict.fromkeys(paths))), None)


def _takes_unknown(invocation: Invocation, reason: str) -> bool:
    """Whether the reason is that of a command whose parser hands back the options that it doesn't know."""
    commands = invocation.program.root.walk() if isinstance(invocation.program, Program) else ()
    return any(command.takes_unknown and command.open_options == reason for _, command in commands)
