"""Whose program a word on a command line is given to."""

from __future__ import annotations

import posixpath
import re
from itertools import takewhile
from typing import NamedTuple

from truedoc.changes.vanishing.mentions import Mention
from truedoc.changes.vanishing.model import Vanished
from truedoc.commands.places import locate
from truedoc.commands.steps import Step, steps
from truedoc.context.stance_signs.places import holds
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import own_names
from truedoc.packaging.packages import is_in_a_package, packages
from truedoc.queries.project import Project, query
from truedoc.text import Fragment
from truedoc.text.regex import regex

_WORD = regex(r"[\w.-]++")
_CONTINUED = regex(r"\\\n")
_OPENS_WITH_AN_OPTION = regex(r"""[\s\[(│|*"',]*+(?:- ["']?)?(?:-|$)""")
_SEPARATOR = regex(r"&&|\|\|| \| |;")
_LONGEST_COMMAND = 5000


class _Placed(NamedTuple):
    """A word of a command."""

    text: Fragment
    step: Step
    is_argument: bool
    """The step's program gets it, rather than a launcher or whatever follows `--`."""


@query
def own_programs(project: Project) -> frozenset[str]:
    """What the project's commands, distributions and packages are or were called, in canonical form."""
    sides = [side for side in (project, project.base) if side]
    names = {name for side in sides for name in own_names(side)}
    return frozenset(names | {canonical_name(package.name) for side in sides for package in packages(side)})


def steps_around(project: Project, document: Document, mention: Mention) -> list[Step]:
    """What the command that holds a mention runs: a program, or a launcher and what that starts."""
    return [each.step for each in _placed(project, document, mention)]


def is_given_to_us(project: Project, document: Document, mention: Mention, gone: Vanished) -> bool:
    """Whether it is an argument of a program that may have had it."""
    return any(
        each.is_argument and _runs_ours(project, each.step, gone) for each in _placed(project, document, mention)
    )


def _placed(project: Project, document: Document, mention: Mention) -> list[_Placed]:
    on_its_line = _words_by_line(project, document).get(mention.text.line, [])
    return [each for each in on_its_line if holds(each.text, mention.text)]


@query
def _words_by_line(project: Project, document: Document) -> dict[int, list[_Placed]]:
    found: dict[int, list[_Placed]] = {}
    for step in steps(project, document):
        arguments = set(takewhile(lambda word: word.value != "--", step.launch.arguments))
        for word in step.command.words:
            found.setdefault(word.text.line, []).append(_Placed(word.text, step, word in arguments))
    return found


def _runs_ours(project: Project, step: Step, gone: Vanished) -> bool:
    launch, home = step.launch, gone.was.path
    stem = posixpath.splitext(posixpath.basename(home))[0]
    if launch.kind == "module":
        parts = launch.word.value.split(".")
        is_named = canonical_name(parts[0]) in own_programs(project) or parts[-1] == stem
        return is_named or (parts[0] == "pytest" and gone.was.owner == "addoption")
    if launch.kind == "program":
        is_plugins = launch.program == "pytest" and gone.was.owner == "addoption"
        is_ours = canonical_name(launch.program) in own_programs(project) and _is_shipped(project, gone)
        return is_plugins or is_ours or launch.program in (stem, posixpath.basename(home))
    script = locate(project, step.place, launch.word.value)
    if isinstance(script, Found):
        return script.value == home or _is_shipped(project, gone) or _names(project, script.value, stem)
    return launch.program == posixpath.basename(home) or canonical_name(launch.program) in own_programs(project)


def _is_shipped(project: Project, gone: Vanished) -> bool:
    """Whether any of the project's programs may have had it, rather than one loose script."""
    base = project.base or project
    return not gone.was.path.endswith((".py", ".sh")) or is_in_a_package(base, gone.was.path)


def _names(project: Project, path: str, name: str) -> bool:
    source = project.source(path)
    return source is not None and re.search(rf"\b{re.escape(name)}\b", source.text) is not None


def follows_our_name(project: Project, mention: Mention, gone: Vanished) -> bool:
    """Whether a command that isn't read as shell, as in a Dockerfile, names the project's program before it."""
    words = _WORD.findall(command_before(mention))
    names = {canonical_name(each.partition(".")[0]) for each in words if not each.startswith("-")}
    is_installed = not names.isdisjoint(("install", "add")) and not names.isdisjoint(("pip", "pip3", "uv", "conda"))
    is_our_program = not is_installed and not names.isdisjoint(own_programs(project))
    return is_our_program or posixpath.basename(gone.was.path) in words


def is_listed_alone(mention: Mention) -> bool:
    """Whether no program's name comes before an option, as in pasted help or in `--fast --quiet`."""
    return _OPENS_WITH_AN_OPTION.match(command_before(mention) + mention.text.text[:1]) is not None


def command_before(mention: Mention) -> str:
    """The text of its command up to the mention, with continued lines joined."""
    text = _CONTINUED.sub(" ", mention.holder.text[max(0, mention.at - _LONGEST_COMMAND) : mention.at])
    return _SEPARATOR.split(text.rpartition("\n")[2])[-1]


@query
def other_programs(project: Project, document: Document, gone: Vanished) -> dict[str, set[str]]:
    """The programs of others that a page runs, each with the words that it is given."""
    found: dict[str, set[str]] = {}
    for step in steps(project, document):
        if not _runs_ours(project, step, gone):
            found.setdefault(step.launch.program, set()).update(_arguments(step))
    return found


@query
def is_ever_given_to_us(project: Project, document: Document, gone: Vanished) -> bool:
    given = (step for step in steps(project, document) if gone.word in _arguments(step))
    return any(_runs_ours(project, step, gone) for step in given)


def _arguments(step: Step) -> set[str]:
    return {word.value.partition("=")[0] for word in step.launch.arguments}
