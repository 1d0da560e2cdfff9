"""What became of the programs, subcommands and options that the old docs ran or listed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.changes import shims
from truedoc.changes.command_pages import option_documented_at
from truedoc.changes.model import Change
from truedoc.changes.programs import suspect_programs
from truedoc.changes.vanishing.words import vanished
from truedoc.commands.model import FLAG, SNAPSHOT_FOLDER, Command, Option, Program
from truedoc.commands.programs import Target, program_of, providers
from truedoc.history.line_diff import added_lines, old_line, place_now
from truedoc.python.definition_text import definition_text
from truedoc.queries.project import Project
from truedoc.text import Location
from truedoc.text.suggest import nearest

_KEEP = "keep it for a release, with a warning that says what to use"


class _Difference(NamedTuple):
    path: tuple[str, ...]
    """The subcommand that it is about, or that has the option."""
    options: tuple[str, ...]
    """The spellings that it affects; none where it affects every use of the subcommand."""
    change: Change
    value: str = ""
    """The choice that it is about."""


def command_changes(project: Project, base: Project) -> Iterator[Change]:
    for target in suspect_programs(project):
        old, new = program_of(base, target), program_of(project, target)
        title, home = target.title(), _home(base, target)
        found: list[_Difference] = []
        if isinstance(old, Program) and isinstance(new, Program) and old.is_snapshot == new.is_snapshot:
            found += _Trees(project, base, title, home).compare((), old.root, new.root, had=(), has=())
        elif new is None and target.kind == "program" and target.name in providers(base).keys() - providers(project):
            message, place = f"the program `{title}` is no longer installed", place_now(project, home)
            change = Change("break", title, message, place, cause=title, words=(title,), help=_KEEP)
            found.append(_Difference((), (), change))
        for difference in found:
            if documented := option_documented_at(base, target, difference.path, difference.options, difference.value):
                yield difference.change._replace(documented=documented)


def _home(base: Project, target: Target) -> Location:
    """Where to report a change to a program that has no better place: its entry point, its snapshot or its file."""
    if target.kind == "program" and target.name in providers(base):
        return providers(base)[target.name].entry.location
    return Location.of_line(f"{SNAPSHOT_FOLDER}/{target.name}.json" if target.kind == "program" else target.name)


class _Trees:
    """Compares the two revisions of one program, command by command."""

    def __init__(self, project: Project, base: Project, title: str, fallback: Location) -> None:
        self._project, self._base, self._title, self._fallback = project, base, title, fallback

    def compare(
        self, path: tuple[str, ...], old: Command, new: Command, had: tuple[Option, ...], has: tuple[Option, ...]
    ) -> Iterator[_Difference]:
        """The differences of a command and of those below it.

        `had` and `has` are the options that the commands above pass down, in the old and the new revision.
        """
        title = " ".join((self._title, *path))
        if old.deprecated:
            return
        if new.deprecated:
            message, place = f"the command `{title}` is newly deprecated", self._place(old, new)
            yield _Difference(path, (), Change("deprecation", title, message, place, title, (old.name,)))
        if heir := _heir(old, new):
            # Its options have only moved along with it.
            message, place = f"the command `{title}` is now `{title} {heir.name}`", self._place(old, heir)
            help = f"run `{heir.name}` where no subcommand is given, for a release, with a warning"
            yield _Difference(path, (), Change("break", title, message, place, title, (old.name, heir.name), help))
            return
        for option in old.options:
            if not option.deprecated:
                yield from self._option(path, option, old, new._replace(options=(*new.options, *has)))
        yield from self._demands(path, old._replace(options=(*old.options, *had)), new)
        had += tuple(each for each in old.options if each.inherited)
        has += tuple(each for each in new.options if each.inherited)
        for command in old.commands:
            if successor := new.subcommand(command.name):
                yield from self.compare((*path, command.name), command, successor, had, has)
            elif not new.open_commands and not command.deprecated and (new.commands or not new.positionals):
                yield self._lost_command(path, command, old, new)

    def _place(self, old: Command | Option, new: Command | Option | None) -> Location:
        return (new and new.location) or place_now(self._project, old.location or self._fallback)

    def _lost_command(self, path: tuple[str, ...], lost: Command, old: Command, new: Command) -> _Difference:
        title = " ".join((self._title, *path, lost.name))
        fresh = {each.name: each for each in new.commands if not old.subcommand(each.name)}
        twins = [name for name, each in fresh.items() if self._stands_for(lost, each)]
        if not twins and _own_options(lost):
            twins = [name for name, each in fresh.items() if _own_options(each) == _own_options(lost)]
        name = twins[0] if len(twins) == 1 else nearest(lost.name, fresh)
        message = f"the command `{title}` is " + (f"renamed to `{name}`" if name else "removed")
        help = f"keep `{lost.name}` for a release as an alias of `{name}`, with a warning" if name else _KEEP
        place = self._place(lost, fresh[name] if name else None)
        change = Change("break", title, message, place, cause=(lost.location, lost.name), words=(lost.name,), help=help)
        return _Difference((*path, lost.name), (), change)

    def _stands_for(self, old: Command | Option, new: Command | Option) -> bool:
        """Whether the new one is declared just as the old one was, but for its name."""
        if old.location is None or new.location is None:
            return False
        was = _without_name(definition_text(self._base, old.location), old.name)
        now = _without_name(definition_text(self._project, new.location), new.name)
        is_rewritten = old_line(self._project, new.location.path, new.location.line) is None
        return was == now and is_rewritten

    def _option(self, path: tuple[str, ...], option: Option, old: Command, new: Command) -> Iterator[_Difference]:
        title = " ".join((self._title, *path))

        def difference(names: tuple[str, ...], predicate: str, now: Option | None, help: str | None) -> _Difference:
            """A break, or without `help` a deprecation."""
            name = max(names, key=len)
            message, place = f"the option `{name}` of `{title}` {predicate}", self._place(option, now)
            words = (*names, name.lstrip("-")) if len(name) > len("-x") else names
            cause = (option.location, name, predicate)
            change = Change(
                "break" if help else "deprecation", f"{title} {name}", message, place, cause, words=words, help=help
            )
            return _Difference(path, names, change)

        kept = next(filter(None, map(new.option, sorted(option.names, key=len, reverse=True))), None)
        lost = tuple(name for name in option.names if not _accepts(new, name))
        if lost and not new.open_options:
            now = kept or self._renamed(option, old, new)
            name = max(lost, key=len)
            if now and not old.option(now.name):
                yield difference(lost, f"is renamed to `{now.name}`", now, shims.for_option(name, now.name))
            else:
                yield difference(lost, "is removed", now, _KEEP)
        elif lost and (now := self._renamed_on_open_command(option, old, new)):
            predicate = f"is renamed to `{now.name}`"
            yield difference(lost, predicate, now, shims.for_option(max(lost, key=len), now.name))
        if kept is None:
            return
        if kept.deprecated:
            yield difference(option.names, "is newly deprecated", kept, None)
        elif option.arity and kept.arity and option.arity != kept.arity == FLAG:
            yield difference(option.names, "no longer takes a value", kept, "go on accepting one, with a warning")
        elif option.arity == FLAG and kept.arity and kept.arity.least:
            yield difference(option.names, "now needs a value", kept, "make the value optional")
        for choice in option.choices or ():
            if kept.choices and choice not in kept.choices:
                found = difference(option.names, f"no longer takes `{choice}`", kept, _KEEP)
                change = found.change._replace(subject=f"{found.change.subject} {choice}", words=(choice,))
                yield found._replace(change=change, value=choice)

    def _renamed(self, lost: Option, old: Command, new: Command) -> Option | None:
        """The new option that is declared like the lost one, or else has a name that is near it."""
        fresh = [each for each in new.options if each.arity == lost.arity and not any(map(old.option, each.names))]
        twins = [each for each in fresh if self._stands_for(lost, each)]
        return twins[0] if len(twins) == 1 else new.option(nearest(lost.name, (each.name for each in fresh)) or "")

    def _renamed_on_open_command(self, lost: Option, old: Command, new: Command) -> Option | None:
        """The successor of an option of a command that passes unknown ones on, and so refuses nothing.

        One that is merely gone may now be left to the program behind it.
        """
        if new.option(lost.name) or lost.location is None:
            return None
        renames = (each.successor for each in vanished(self._project, lost.name) if each.kind == "option")
        spellings = (*lost.names, *filter(None, renames))
        now = next(filter(None, map(new.option, spellings)), None) or self._renamed(lost, old, new)
        if now is None or now.location is None or old.option(now.name):
            return None
        # Code may still look for the old spelling among the words that are left over.
        quoted = re.compile(rf"[\"']{re.escape(lost.name)}[\"'=]")
        return None if any(map(quoted.search, added_lines(self._project, now.location.path))) else now

    def _demands(self, path: tuple[str, ...], old: Command, new: Command) -> Iterator[_Difference]:
        """The options and arguments that a command newly requires."""
        title = " ".join((self._title, *path))
        lost = [each for each in old.options if each.required and not any(map(new.option, each.names))]
        demanded = [
            (each.name, each.location)
            for each in new.options
            if each.required and not old.open_options and not lost
            if not any(known.required for known in filter(None, map(old.option, each.names)))
        ]
        needed = [each for each in new.positionals if each.arity.least]
        if not old.open_positionals and not new.open_positionals and not old.commands:
            before = [each.name for each in old.positionals if each.arity.least]
            extra = [(each.name, each.location) for each in needed if each.name not in before]
            demanded += extra[-1:] if len(needed) > len(before) else []
        for name, place in demanded:
            message, words = f"`{title}` now requires `{name}`", (name.lstrip("-"), *path[-1:])
            place = place or self._place(old, new)
            change = Change(
                "break", f"{title} {name}", message, place, cause=(place, name), words=words, help="give it a default"
            )
            yield _Difference(path, (), change)


def _own_options(command: Command) -> list[tuple[str, ...]]:
    """The spellings of each option, without those such as `--help` that every command has."""
    return [each.names for each in command.options if not each.exits]


def _without_name(declaration: str, name: str) -> str:
    """A declaration without the name that it declares, be that joined by dashes or by underscores."""
    return re.sub(r"[-_]", "", declaration).replace(re.sub(r"[-_]", "", name), "")


def _heir(old: Command, new: Command) -> Command | None:
    """The subcommand that has taken over the options of a command which has become a group."""
    lost = [each.name for each in old.options if not each.exits and not _accepts(new, each.name)]
    if old.commands or new.default_command or not lost:
        return None
    return next((each for each in new.commands if all(_accepts(each, name) for name in lost)), None)


def _accepts(command: Command, name: str) -> bool:
    """Whether a command takes an option, be it only as the start of a longer one."""
    if command.option(name):
        return True
    longer = [each for each in command.options if any(spelling.startswith(name) for spelling in each.names)]
    return command.abbreviates and name.startswith("--") and len(longer) == 1
