"""cleo's commands, which are classes that list their arguments and options."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from truedoc.commands.model import AT_MOST_ONE, FLAG, ONE, Arity, Command, Option, Positional
from truedoc.commands.parsers.frameworks.common import COMPUTED_NAMES, literal, own_methods, says_deprecated
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_options
from truedoc.evaluation.certainties import truth
from truedoc.evaluation.joining import alternatives
from truedoc.evaluation.values import UNKNOWN, Builtin, Call, Instance, Native, Seq, Value, native_of


@dataclass(eq=False)
class _Declared(Native):
    """An `Option` or an `Argument`."""

    argument: Option | Positional | None
    """None where its name isn't known."""


@dataclass(eq=False)
class Definition(Native):
    """The arguments and options of a command, or those that an application gives to all."""

    members: list[Option | Positional] = field(default_factory=list)
    reason: str | None = None

    def escape(self, reason: str) -> Iterable[Value]:
        self.reason = reason
        return ()

    def attribute(self, owner: Instance, name: str) -> Value:
        if name in ("add_option", "add_argument"):
            return Builtin(lambda call: self.add(call.get(name.removeprefix("add_"), 0)))
        if name in ("add_options", "add_arguments"):
            return Builtin(lambda call: self.add_all(call.get(name.removeprefix("add_"), 0)))
        if name.startswith(("set_", "_")):
            self.escape(f"the program uses its `{name}`")
        return UNKNOWN

    def add(self, value: Value) -> None:
        for each in alternatives(value):
            declared = native_of(each)
            if isinstance(declared, _Declared) and declared.argument:
                self.members.append(declared.argument)
            else:
                self.reason = COMPUTED_NAMES

    def add_all(self, values: Value) -> None:
        for each in alternatives(values):
            for item in each.items if isinstance(each, Seq) else ():
                self.add(item)
            # An empty list in a class is taken for a registry, but here it means what it says.
            if not isinstance(each, Seq) or (each.items and not each.is_complete):
                self.reason = COMPUTED_NAMES

    def as_command(self) -> Command:
        command = Command(
            "",
            options=distinct_options(each for each in self.members if isinstance(each, Option)),
            positionals=tuple(each for each in self.members if isinstance(each, Positional)),
        )
        return command.with_open_arguments(self.reason) if self.reason else command


@dataclass(eq=False)
class CleoCommand(Native):
    machine: ParserMachine
    call: Call
    definition: Definition = field(default_factory=Definition)
    is_tolerant: bool = False

    def attribute(self, owner: Instance, name: str) -> Value:
        if name in ("definition", "_definition"):
            return Instance(None, self.machine.branch, native=self.definition)
        if name == "configure":
            return Builtin(lambda call: self._configure(owner))
        if name == "ignore_validation_errors":
            return Builtin(lambda call: setattr(self, "is_tolerant", True))
        return self.machine.seq([]) if name in ("arguments", "options", "aliases") else UNKNOWN

    def _configure(self, owner: Instance) -> None:
        for name in ("arguments", "options"):
            self.definition.add_all(self.machine.attribute(owner, name))

    def as_command(self, owner: Instance) -> Command:
        cls = owner.cls
        command = self.definition.as_command()._replace(
            location=cls.frame.module.locate(cls.node) if cls else self.call.location,
            deprecated=says_deprecated(self.machine.attribute(owner, "description")),
        )
        if self.is_tolerant or truth(owner.attributes.get("_ignore_validation_errors")) is not False:
            return command.with_open_arguments("it ignores what it doesn't know")
        if overridden := sorted(own_methods(owner) & {"run", "definition", "merge_application_definition"}):
            return command.with_open_arguments(f"its class overrides `{overridden[0]}`")
        if own_methods(owner) & {"interact", "initialize"}:
            # These run first, and may ask for what is missing.
            optional = tuple(each._replace(arity=Arity(0, each.arity.most)) for each in command.positionals)
            return command._replace(positionals=optional)
        return command


def definition_of(value: Value) -> Command:
    """A command with the arguments and options of a `Definition`. For any other value, an open command."""
    native = native_of(value)
    return native.as_command() if isinstance(native, Definition) else Command("").opened(COMPUTED_NAMES)


def _declared(machine: ParserMachine, argument: Option | Positional | None, name: Value) -> Instance:
    return Instance(None, machine.branch, {"name": name}, _Declared(argument))


def make_option(machine: ParserMachine, call: Call, *, is_helper: bool) -> Instance:
    """Stands in for `helpers.option` and for `Option`, which order and name their parameters differently."""
    if is_helper:
        keywords = ("long_name", "short_name", "description", "flag", "value_required", "multiple", "default")
    else:
        keywords = ("name", "shortcut", "flag", "requires_value", "is_list", "description", "default")

    def given(keyword: str, default: Value = None) -> Value:
        return call.get(keyword, keywords.index(keyword), default)

    name, letters = given(keywords[0]), given(keywords[1]) or ""
    if not isinstance(name, str) or not isinstance(letters, str):
        return _declared(machine, None, UNKNOWN)
    is_flag = truth(given("flag", True))
    needs_value = truth(given("value_required" if is_helper else "requires_value", True))
    option = Option(
        (f"--{name.removeprefix('--')}", *(f"-{each}" for each in re.split(r"[|-]+", letters) if each)),
        _arity(is_flag=is_flag, needs_value=needs_value),
        default=None if is_flag is not False else literal(given("default")),
        deprecated=says_deprecated(given("description")),
        location=machine.locate(name, call),
    )
    return _declared(machine, option, name.removeprefix("--"))


def _arity(*, is_flag: bool | None, needs_value: bool | None) -> Arity | None:
    if is_flag is None:
        return None
    if is_flag:
        return FLAG
    return ONE if needs_value else AT_MOST_ONE


def make_argument(machine: ParserMachine, call: Call, *, is_helper: bool) -> Instance:
    name = call.get("name", 0)
    if is_helper:
        is_required, is_list = truth(call.get("optional", 2)) is False, truth(call.get("multiple", 3))
    else:
        is_required, is_list = truth(call.get("required", 1, True)) is True, truth(call.get("is_list", 2))
    arity = Arity(int(is_required), 1 if is_list is False else None)
    positional = Positional(name if isinstance(name, str) else "argument", arity, location=machine.locate(name, call))
    return _declared(machine, positional, name)


def initialise_command(machine: ParserMachine, instance: Instance, call: Call) -> None:
    instance.native = CleoCommand(machine, call)
    machine.call(machine.attribute(instance, "configure"), call.given())
