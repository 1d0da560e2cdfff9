"""What click's own `Command`, `Group` and `CommandCollection` do, for a program's subclass to build on."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from truedoc.commands.model import Command
from truedoc.commands.parsers.frameworks.common import leave
from truedoc.commands.parsers.machine import GIVEN_TO_PLUGINS, ParserMachine
from truedoc.evaluation import containers
from truedoc.evaluation.certainties import strings
from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.joining import alternatives, either
from truedoc.evaluation.machine import PathEnds
from truedoc.evaluation.standard import keeps_function
from truedoc.evaluation.values import (
    UNKNOWN,
    Builtin,
    Call,
    Instance,
    Map,
    Module,
    Native,
    Seq,
    Value,
    force,
    native_of,
)

OTHER_NAMES = "other names"
"""The attribute in which a command keeps its aliases. No program can spell it."""
DEFAULT_COMMAND = "default command"
"""Likewise, for the name of the command that a library's group falls back on."""
IS_COLLECTION = "is a collection"


@dataclass(eq=False)
class ClickContext(Native):
    """The `ctx` that an overriding method is given."""

    parsed: list[Value] = field(default_factory=list)
    """Each list of words that reached click's own `parse_args`."""

    def attribute(self, owner: Instance, name: str) -> Value:
        if name in ("fail", "exit", "abort"):
            return Builtin(leave)
        return None if name in ("resilient_parsing", "token_normalize_func") else UNKNOWN


@dataclass(eq=False)
class ClickObject(Native):
    """A command or a group. Its `params`, `commands` and `sources` are attributes of the instance, as in click."""

    machine: ParserMachine
    call: Call
    home: Module | None
    is_group: bool
    reason: str | None = None
    """Why it may have further parameters."""
    open_commands: str | None = None
    is_foreign: bool = False
    """Its class can't be read."""
    made: Command | None = None
    """What typer has put into it, apart from subcommands."""
    _is_asking: bool = False
    """A collection may be among its own sources."""

    def escape(self, reason: str) -> Iterable[Value]:
        self.open_commands = reason
        # What plugins add to a group is commands.
        if not (self.is_group and reason.startswith(GIVEN_TO_PLUGINS)):
            self.reason = reason
        return ()

    def attribute(self, owner: Instance, name: str) -> Value:
        if name in ("result_callback", "resultcallback"):
            return Builtin(partial(keeps_function, self.machine))
        return Builtin(partial(METHODS[name], self, owner)) if name in METHODS else UNKNOWN

    def ask(self, owner: Value, method: str, *args: Value) -> Value:
        """Calls a method as click would, so that a subclass's comes first."""
        return self.machine.call(self.machine.attribute(owner, method), self.call.given(*args))

    def add_command(self, owner: Instance, call: Call) -> None:
        for command in alternatives(call.get("cmd", 0)):
            attributes = command.attributes if isinstance(command, Instance) else {"name": UNKNOWN}
            name = call.get("name", 1) or attributes.get("name")
            containers.set_item(self.machine, owner.attributes.get("commands"), name or UNKNOWN, command)
            self.add_aliases(command, call.keywords.get("aliases"), owner)

    def add_aliases(self, command: Value, aliases: Value, group: Instance | None) -> None:
        names = strings(aliases) if aliases else ()
        if names is None and group and isinstance(group.native, ClickObject):
            group.native.open_commands = "some of its aliases are computed"
        if names and isinstance(command, Instance):
            command.attributes[OTHER_NAMES] = (*command.attributes.get(OTHER_NAMES, ()), *names)

    def set_default_command(self, owner: Instance, call: Call) -> None:
        command = call.get("command", 0)
        self.add_command(owner, call.given(command))
        owner.attributes[DEFAULT_COMMAND] = self.machine.attribute(command, "name")

    def add_source(self, owner: Instance, call: Call) -> None:
        if isinstance(sources := owner.attributes.get("sources"), Seq):
            containers.extend(self.machine, sources, self.machine.seq([call.get("group", 0)]))
        else:
            self.open_commands = "its sources are computed"

    def get_params(self, owner: Instance, call: Call) -> Value:
        params = containers.iterate(self.machine, owner.attributes["params"])
        return self.machine.seq(params.items, params)

    def get_help_option_names(self, owner: Instance, call: Call) -> Value:
        return self.machine.seq([])

    def parse_args(self, owner: Instance, call: Call) -> Value:
        context, words = call.get("ctx", 0), call.get("args", 1)
        if isinstance(context, Instance) and isinstance(context.native, ClickContext):
            for each in alternatives(words):
                context.native.parsed.append(self.machine.seq(each.items, each) if isinstance(each, Seq) else each)
        return UNKNOWN

    def list_commands(self, owner: Instance, call: Call) -> Value:
        self.machine.load_extenders(self.home)
        parts = [containers.iterate(self.machine, owner.attributes["commands"])]
        lists = self._ask_sources(owner, "list_commands", call.get("ctx", 0))
        parts += [containers.iterate(self.machine, each) for each in lists]
        names = self.machine.seq([name for part in parts for name in part.items], *parts)
        if self.open_commands:
            names.blur()
        return names

    def get_command(self, owner: Instance, call: Call) -> Value:
        self.machine.load_extenders(self.home)
        names = alternatives(call.get("cmd_name", 1))
        return either([self._command_named(owner, call.get("ctx", 0), name) for name in names])

    def _command_named(self, owner: Instance, context: Value, name: Value) -> Value:
        table = owner.attributes["commands"]
        if not isinstance(table, Map) or not isinstance(name, (str, Emulated, type(None))):
            return UNKNOWN
        if isinstance(name, str) and name in table.entries:
            return force(table.entries[name])
        found = [None if table.is_complete and not self.open_commands else UNKNOWN]
        found += self._ask_sources(owner, "get_command", context, name)
        options = [option for each in found for option in alternatives(each) if option is not None]
        return either(options) if options else None

    def resolve_command(self, owner: Instance, call: Call) -> Value:
        results = []
        rest: list[Value] = []
        for words in alternatives(call.get("args", 1)):
            name, *others = words.items if isinstance(words, Seq) and words.items else [UNKNOWN]
            if (command := self.ask(owner, "get_command", call.get("ctx", 0), name)) is not None:
                results.append((name, command))
                rest += others
        if not results:
            raise PathEnds
        names, commands = zip(*results, strict=True)
        return self.machine.seq([either(names), either(commands), self.machine.seq(rest)], is_tuple=True)

    def _ask_sources(self, owner: Instance, method: str, *args: Value) -> list[Value]:
        """What each group of a `CommandCollection` answers, with `UNKNOWN` for any that aren't known."""
        if not is_collection(owner) or self._is_asking:
            return []
        sources = containers.iterate(self.machine, owner.attributes["sources"])
        answers = [] if sources.is_complete else [UNKNOWN]
        self._is_asking = True
        try:
            for source in alternatives(either(sources.items)) if sources.items else ():
                with self.machine.perhaps():
                    answers.append(self.ask(source, method, *args) if is_click(source) else UNKNOWN)
        finally:
            # The run may go on after this question has used up its share of the steps.
            self._is_asking = False
        return answers


METHODS = {
    method.__name__: method
    for method in (
        ClickObject.add_command,
        ClickObject.add_source,
        ClickObject.get_command,
        ClickObject.get_help_option_names,
        ClickObject.get_params,
        ClickObject.list_commands,
        ClickObject.parse_args,
        ClickObject.resolve_command,
        ClickObject.set_default_command,
    )
}
"""What a program can call or override."""


def is_click(value: Value) -> bool:
    return isinstance(native_of(value), ClickObject)


def is_collection(instance: Instance) -> bool:
    return IS_COLLECTION in instance.attributes


def new_context(machine: ParserMachine) -> Instance:
    return Instance(None, machine.branch, native=ClickContext())
