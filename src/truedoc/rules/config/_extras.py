"""Checks the extras and dependency groups that install commands and requirements name."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from truedoc.commands.audience import is_about_repository
from truedoc.commands.launchers import launches
from truedoc.context.lexicon.commands import KINDS_OF_EXTRA, NAMES_A_BLANK, REQUIREMENT_SLOTS
from truedoc.context.lexicon.matching import any_of
from truedoc.context.lexicon.stances import FOR_EXAMPLE
from truedoc.context.role_signs.marks import is_for_contributors
from truedoc.document.model import Document
from truedoc.document.sections import sentence_around
from truedoc.evidence.lookup import Namespace
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.packaging.declared.folder import PACKAGING_FILES
from truedoc.packaging.model import Distribution, canonical_name
from truedoc.packaging.own import distributions
from truedoc.queries.project import Project
from truedoc.syntax.shell.lexer import first_command
from truedoc.syntax.shell.model import Word
from truedoc.text import Fragment, Location
from truedoc.text.regex import regex
from truedoc.text.suggest import did_you_mean, suggest, sure_name

Kind = Literal["extras", "groups", "either"]

_TELLING_WORDS = ("install", "extra", "uv ", "poetry ", "pdm ", "dependencies")
_WITH_EXTRAS = regex(
    r"(?<![^\s\"'=])(?P<name>\.|[A-Za-z][\w.-]{0,80})/?\\?\[(?P<extras>[\w, -]{1,200})\\?\]"
    # A release, an upper bound, or a revision after an address.
    r"(?P<pin> ?(?:==|<|~=|>=?[\w.]{1,20}, ?<|@ ?\S{1,200}/[\w.-]{1,80}@(?!main\b|master\b)))?"
)
_INSTALLS = regex(r"\b(?:install|(?:uv|poetry|pdm|rye|pixi) add|uvx|pipx|--with|dependencies|install_requires)\b")
_SYNCS = regex(r"\b(?P<tool>uv|poetry|pdm|pip)3? (?:pip )?(?P<verb>sync|install|run|export)\b")
_MAX_COMMAND_LENGTH = 1000
_FLAGS: dict[str, dict[str, Kind]] = {
    "uv": {
        "--extra": "extras",
        "--no-extra": "extras",
        "--group": "groups",
        "--only-group": "groups",
        "--no-group": "groups",
    },
    "poetry": {"-E": "extras", "--extras": "extras", "--with": "groups", "--without": "groups", "--only": "groups"},
    "pdm": {"-G": "either", "--group": "either", "--with": "either"},
    "pip": {"--group": "groups"},
}
_NAME = regex(r"[\w.-]+")
_WORD = regex(r"[\w-]+")
_EXAMPLE = regex(rf"(?i){any_of(FOR_EXAMPLE)}(.*)")
# A placeholder, a variable, a path to another project's group, a quote that runs on, or the next flag.
_NOT_NAMES = regex(r"[<{$:\n]|^-[^=]*$")
_MOVES = regex(
    r"\b(?:cd|pushd|--directory|--project)[ =]+[\"']?([^\s;&\"']+)|\bgit clone\b[^\n]*?/([\w.-]+?)(?:\.git)?(?=\s|$)"
)
_STARTS_A_PROJECT = regex(r"\b(?:uv init|poetry (?:new|init)|pdm init)\b|\[project\]")
_LOOK_BACK = 5000
_REACH_OF_AN_EXPLANATION = 1000
_FEWEST_CHOICES = 2


class _Target(NamedTuple):
    """The distributions that a command may install, and what it takes on trust to say so."""

    distributions: Sequence[Distribution]
    grounds: Grounds = CERTAIN
    is_published: bool = False
    """The command names the distribution, and so needs no checkout."""


def extra_outcomes(project: Project, document: Document) -> Iterator[Outcome]:
    if not any(word in document.text.text for word in _TELLING_WORDS) or not distributions(project):
        return
    for block in document.code_blocks:
        yield from _in_code(project, document, block.code, is_inline=False)
    for code in (each for each in document.inline_code if "[" in each.text.text or "-" in each.text.text):
        yield from _in_code(project, document, code.text, is_inline=True)


def _in_code(project: Project, document: Document, code: Fragment, *, is_inline: bool) -> Iterator[Outcome]:
    text, own = code.text, distributions(project)
    endings = {".", "/", "\\", *(each.name[-2:].lower() for each in own if each.name)}
    may_name_extras = "[" in text and any(f"{ending}[" in text.lower() for ending in endings)
    for match in _WITH_EXTRAS.finditer(text) if may_name_extras else ():
        named = [each for each in own if each.name and canonical_name(each.name) == canonical_name(match["name"])]
        if not (named or match["name"] == ".") or match["pin"]:
            continue
        line = text[max(0, match.start() - 500) : match.start()].replace("\\\n", " ").rpartition("\n")[2]
        is_requirement = not line.strip(" \"'") and (
            re.search(r"install|extra", sentence_around(code), re.IGNORECASE) if is_inline else "dependencies" in text
        )
        if _INSTALLS.search(line) or (named and is_requirement):
            target = (
                _Target(named, is_published=True)
                if named
                else _checkout(project, document, code.offset(match.start()), "pip")
            )
            yield from _judge(code.group(match, "extras"), "extras", target)
    if any(flag in text for tool, flags in _FLAGS.items() if tool in text for flag in flags):
        for tool, value, kind in _names_after_flags(code):
            yield from _judge(value, kind, _checkout(project, document, value.start, tool))


def _names_after_flags(code: Fragment) -> Iterator[tuple[str, Fragment, Kind]]:
    done = 0
    while command := _SYNCS.search(code.text, done):
        words = _words_from(code, command.start())
        arguments = [word for word in words if word.start >= len(command[0])]
        # The words after those of `run` belong to the program that it runs.
        own = launches(words)[0].arguments if command["verb"] == "run" and arguments else arguments
        for value, kind in _flag_values(own, command["tool"]):
            yield command["tool"], value, kind
        done = command.start() + arguments[-1].end if arguments else command.end()


def _words_from(code: Fragment, start: int) -> Sequence[Word]:
    """The words of the command at `start`, in code of any language: `RUN uv sync`, or `system("uv sync")`."""
    text = code.text
    before = text[max(0, start - _MAX_COMMAND_LENGTH) : start].rpartition("\n")[2]
    end = start + _MAX_COMMAND_LENGTH
    for quote in "\"'`":
        is_open = before.count(quote) % 2 == 1
        if is_open and (closing := text.find(quote, start, end)) >= 0:
            end = closing
    command = first_command(code[start:end])
    if command is None:
        return ()
    is_cut_short = command.words[-1].end == _MAX_COMMAND_LENGTH
    return command.words[:-1] if is_cut_short else command.words


def _flag_values(arguments: Sequence[Word], tool: str) -> Iterator[tuple[Fragment, Kind]]:
    """The names that follow a flag for extras or groups: `a,b` in both `--with a,b` and `--with=a,b`."""
    words = iter(arguments)
    for word in words:
        flag, equals, _ = word.value.partition("=")
        kind = _FLAGS[tool].get(flag)
        holder = next(words, None) if kind and not equals else word
        if kind and holder and not holder.is_optional and not _NOT_NAMES.search(holder.value):
            yield (holder.content[len(flag) + 1 :] if equals else holder.content), kind


def _checkout(project: Project, document: Document, offset: int, tool: str) -> _Target:
    """What an installer works on at this place on the page, where it is given `.` or no name at all."""
    own = distributions(project)
    before = document.text.source.text[max(document.text.start, offset - _LOOK_BACK) : offset]
    names = {canonical_name(name) for each in own for name in (each.name or "", each.folder.rpartition("/")[2]) if name}
    moves = _MOVES.findall(before)
    path = "".join(moves[-1]).rstrip("/") if moves else ""
    # Nothing can be installed from a folder such as `docs`, so the reader has come back from it.
    is_left_again = project.kind(path) == "folder" and set(project.listing(path)).isdisjoint(PACKAGING_FILES)
    folder = path.rpartition("/")[2]
    if is_left_again and canonical_name(folder) not in names:
        folder = ""
    if _STARTS_A_PROJECT.search(before) or (folder and canonical_name(folder) not in names):
        return _Target(())
    if folder:
        return _Target(own)
    # The manual of an installer shows it at work on the reader's project.
    is_own_tool = tool in names
    grounds = CERTAIN.doubted("referent", "the command may run in the reader's own project")
    if is_for_contributors(document.path) or (not is_own_tool and is_about_repository(project, document)):
        grounds = grounds.witnessed("source", "the page is for those who have a checkout")
    return _Target(own, grounds if is_own_tool else grounds.among(f"extras and groups that `{document.path}` installs"))


def _judge(listed: Fragment, kind: Kind, installed: _Target) -> Iterator[Outcome]:
    targets = installed.distributions
    extras = {name for each in targets for name in each.extras} if kind != "groups" else set()
    groups = {name for each in targets for name in each.groups} if kind != "extras" else set()
    declared = extras | groups
    implied = set() if kind == "extras" else {"main", "dev", "default"}
    for match in _NAME.finditer(listed.text):
        name, location = match[0], listed.location(*match.span())
        if canonical_name(name) in declared | implied:
            yield Verified.at(location, installed.grounds.cause)
        elif _is_slot(name) or "." in name:
            continue
        elif not targets:
            yield Unverified(location, "the command may install another project")
        elif kind != "groups" and any("extras" in each.dynamic for each in targets):
            yield Unverified(location, "the packaging computes its extras")
        elif kind == "groups" and any("name" in each.dynamic and not each.groups for each in targets):
            yield Unverified(location, "the packaging can't be read in full")
        elif _stands_for_a_choice(listed.group(match), declared):
            yield Unverified(location, "it stands for whichever one the reader picks")
        else:
            yield _problem(name, location, kind, installed, declared)


def _is_slot(name: str) -> bool:
    """Whether a name only says that one goes there: `EXTRA`, `group1`, `extra-a`."""
    first = re.split(r"[\d_-]", name)[0]
    return name.isupper() or name.isdigit() or first.removesuffix("s") in REQUIREMENT_SLOTS


def _stands_for_a_choice(name: Fragment, declared: set[str]) -> bool:
    """Whether the text nearby has the reader replace the name.

    So it does where a comment gives a real one as an example, or real ones are listed beside a word such as `backend`.
    """
    if suggest(name.text, declared):
        return False
    start = max(0, name.start - _REACH_OF_AN_EXPLANATION)
    nearby = name.source.text[start : name.end + _REACH_OF_AN_EXPLANATION]
    if any(name.text in groups for groups in NAMES_A_BLANK.findall(nearby)):
        return True
    comment = name.source.text[name.end : name.end + _REACH_OF_AN_EXPLANATION].partition("\n")[0].partition(" #")[2]
    if (example := _EXAMPLE.search(comment)) and declared.intersection(map(canonical_name, _WORD.findall(example[1]))):
        return True
    choices = declared.intersection(canonical_name(word.rstrip(".")) for word in _NAME.findall(nearby))
    return name.text in KINDS_OF_EXTRA and len(choices) >= _FEWEST_CHOICES


def _advice_on_group(name: str, installed: _Target) -> str:
    if installed.is_published:
        return "it is a dependency group, and those aren't published with a package"
    return f"it is a dependency group, so use `--group {name}`"


def _problem(name: str, location: Location, kind: Kind, installed: _Target, declared: set[str]) -> Problem:
    target = installed.distributions[0]
    place = target.locations.get("groups" if kind == "groups" else "extras") or target.locations.get("name")
    evidence = f"`{target.name or 'the project'}` has no {'dependency group' if kind == 'groups' else 'extra'} `{name}`"
    missing = Namespace(open_to=None, where=place).lacks(name, evidence, tuple(sorted(declared)))
    meant = suggest(name, declared)
    near = sure_name(meant)
    is_group = kind == "extras" and canonical_name(name) in target.groups
    advice = _advice_on_group(name, installed) if is_group else did_you_mean(meant)
    witnesses = (*missing.grounds().witnesses, *installed.grounds.witnesses)
    grounds = installed.grounds._replace(is_lookup=True, witnesses=witnesses)
    if near and re.sub(r"[-_.]", "", name.lower()) == near.replace("-", ""):
        grounds = grounds.witnessed("slip", f"the packaging spells it `{near}`")
    return Problem(
        location,
        evidence,
        subject=name,
        help=advice or (f"it has {', '.join(sorted(declared)[:12])}" if declared else "it declares none"),
        related=(Related(place, "declared here"),) if place else (),
        fix=None if is_group else Fix.suggested(location, meant),
        grounds=grounds.witnessed("source", "the project has a group of that name" if is_group else None),
    )
