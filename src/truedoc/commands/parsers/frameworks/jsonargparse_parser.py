"""jsonargparse's `ArgumentParser`, which is argparse's with options from type hints and signatures."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from truedoc.commands.model import ANY_NUMBER, AT_MOST_ONE, FLAG, HELP, ONE, Command, Option, Positional
from truedoc.commands.parsers.frameworks.common import COMPUTED_NAMES, MAX_NESTING, leave
from truedoc.commands.parsers.frameworks.fields import Field, Trail, is_dataclass, structure_of
from truedoc.commands.parsers.frameworks.hints import Hint, hints_of, is_scalar, member_names, why_unread
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_commands, distinct_options
from truedoc.evaluation.certainties import strings, truth
from truedoc.evaluation.values import (
    ABSENT,
    UNKNOWN,
    Bound,
    Builtin,
    Call,
    Class,
    External,
    Frame,
    Function,
    Instance,
    Native,
    Value,
    native_of,
)
from truedoc.text import Location

_ANY_CLASS = "its class may be one from outside the repository"
_SWITCHES = ("store_true", "store_false", "store_const", "append_const", "count", "version")
_INERT = (
    *("print_", "format_", "get_default", "set_defaults", "link_arguments", "add_instantiator", "instantiate"),
    *("dump", "save", "description", "default_", "env_prefix", "logger", "prog", "parse_path", "parse_string"),
    *("parse_object", "parse_env", "validate", "check_config"),
)
_BUILT_IN = (
    HELP,
    Option(("--print_config", "--print_shtab", "--print_completion", "--version"), None, exits=True),
)


@dataclass(eq=False)
class Parser(Native):
    """A jsonargparse parser. It requires nothing of a line, since a config file or the environment may give it."""

    machine: ParserMachine
    location: Location
    options: list[Option] = field(default_factory=list)
    positionals: list[Positional] = field(default_factory=list)
    subcommands: list[tuple[Command, Value]] = field(default_factory=list)
    """For each, a `Command` with only its name and aliases, and the object that is its parser."""
    open_to: str | None = None

    def escape(self, reason: str) -> Iterable[Value]:
        self.open_to = self.open_to or reason
        return ()

    def instance(self) -> Instance:
        return Instance(None, self.machine.branch, native=self)

    def attribute(self, owner: Instance, name: str) -> Value:
        methods: dict[str, Callable[[Call], Value]] = {
            "add_argument": self._add_argument,
            "add_argument_group": lambda call: self.instance(),
            "add_mutually_exclusive_group": lambda call: self.instance(),
            "add_class_arguments": partial(self._add_signature, 1),
            "add_dataclass_arguments": partial(self._add_signature, 1),
            "add_function_arguments": partial(self._add_signature, 1),
            "add_method_arguments": partial(self._add_signature, 2),
            "add_subclass_arguments": lambda call: self.add_any_class(call.get("nested_key", 1), call.location),
            "add_subcommands": lambda call: self.instance(),
            "add_subcommand": self._add_subcommand,
            "parse_args": lambda call: self.parse(call.get("args", 0)),
            "error": leave,
        }
        if name in methods:
            return Builtin(methods[name])
        if not name.startswith(_INERT):
            self.escape(f"the program uses its `{name}`")
        return Builtin(lambda call: UNKNOWN)

    def parse(self, words: Value) -> Value:
        self.machine.parsed(self.command(), "argparse", words)
        return UNKNOWN

    def command(self, depth: int = 0) -> Command:
        commands = []
        for heading, instance in self.subcommands if depth < MAX_NESTING else ():
            parser = native_of(instance)
            body = parser.command(depth + 1) if isinstance(parser, Parser) else heading.opened(COMPUTED_NAMES)
            commands.append(body._replace(name=heading.name, aliases=heading.aliases))
        self.machine.spend(len(self.options) + 1)
        return Command(
            "",
            options=distinct_options((*_BUILT_IN, *self.options)),
            positionals=tuple(self.positionals),
            commands=distinct_commands(commands),
            open_options=self.open_to,
            open_positionals=self.open_to,
            open_commands=self.open_to,
            abbreviates=True,
            location=self.location,
        )

    def add_any_class(self, key: Value, location: Location, reason: str = _ANY_CLASS) -> None:
        """Adds an option that names a class, and may be followed by any of that class's parameters."""
        if isinstance(key, str):
            self.options.append(Option((f"--{key}", f"--{key}+"), None, open_fields=reason, location=location))
        else:
            self.escape(COMPUTED_NAMES)

    def add_structure(self, target: Value, key: Value, trail: Trail, *, as_positional: bool = False) -> None:
        """Adds the parameters of a class or function, below `key` unless that is None."""
        if key is not None and not isinstance(key, str):
            self.escape(COMPUTED_NAMES)
            return
        fields, open_to = structure_of(self.machine, target) if trail.may_enter(target) else ([], "it holds itself")
        inside = trail.into(key or "", target)
        if inside.prefix:
            self.options.append(Option((f"--{inside.prefix[:-1]}",), open_fields=open_to, location=self.location))
        elif open_to:
            self.escape(open_to)
        for each in fields:
            self._add_field(each, inside, as_positional=as_positional)

    def _add_signature(self, key_at: int, call: Call) -> Value:
        """Stands in for `add_class_arguments` and its kin. `key_at` is the position of `nested_key`."""
        named = ("class_type", "theclass", "function")
        target = call.args[0] if call.args else next(filter(None, map(call.keywords.get, named)), UNKNOWN)
        if key_at > 1:
            target = method_of(target, call.get("method_name", 1) or call.get("themethod"))
        as_positional = truth(call.get("as_positional", key_at + 2))
        if as_positional is None:
            self.escape(COMPUTED_NAMES)
        self.add_structure(target, call.get("nested_key", key_at), Trail(), as_positional=bool(as_positional))
        return UNKNOWN

    def _add_field(self, field: Field, trail: Trail, *, as_positional: bool) -> None:
        key = f"{trail.prefix}{field.name}"
        if is_dataclass(field.hint.base) and not field.hint.is_list and not field.is_optional:
            self.add_structure(field.hint.base, field.name, trail)
            return
        is_one = field.is_scalar and len(field.hints) == 1 and not field.is_optional
        choices = _choices(field.hint) if is_one else None
        if as_positional and field.default in (ABSENT, UNKNOWN):
            self.positionals.append(Positional(key, AT_MOST_ONE, location=field.location))
        if as_positional and field.default is ABSENT and field.is_scalar and not field.is_optional:
            return
        option = Option((f"--{key}",), ONE, choices, default=field.written_default, location=field.location)
        self._add_typed(option._replace(number=field.number if is_one else None), field.hints)

    def _add_typed(self, option: Option, hints: Iterable[Hint]) -> None:
        """Adds an option with what its type brings: `--name+` to add to a list, and `--name.key` for any structure."""
        for hint in hints:
            if hint.is_list or not is_scalar(hint):
                option = option._replace(names=tuple(dict.fromkeys((*option.names, f"{option.name.rstrip('+')}+"))))
            if not is_scalar(hint):
                option = option._replace(open_fields=why_unread(hint) or _ANY_CLASS)
        self.options.append(option)

    def _add_argument(self, call: Call) -> Value:
        names, action, kind = call.args, call.get("action"), call.get("type")
        if not names or not all(isinstance(name, str) and name for name in names):
            self.escape(COMPUTED_NAMES)
            return UNKNOWN
        location = self.machine.locate(max(names, key=len), call)
        hints = hints_of(self.machine, kind, Frame(call.module.names, call.module)) if kind is not None else []
        hints = [each for each in hints if each.base is not None]
        if isinstance(kind, Class) and is_dataclass(kind):
            self.add_structure(kind, max(names, key=len).lstrip("-"), Trail())
        elif not names[0].startswith("-"):
            arity = AT_MOST_ONE if call.get("nargs") in (None, "?") else ANY_NUMBER
            takes_rest = call.get("nargs") in ("...", UNKNOWN)
            self.positionals.append(Positional(names[0], arity, takes_rest=takes_rest, location=location))
            self._add_typed(Option((f"--{names[0]}",), None, location=location), hints)
        else:
            self._add_typed(self._option(call, action)._replace(location=location), hints)
        return Instance(None, self.machine.branch)

    def _option(self, call: Call, action: Value) -> Option:
        names = tuple(call.args)
        if action in _SWITCHES:
            return Option(names, FLAG, exits=action == "version")
        if action in (None, "store", "append", "config") or action == External("jsonargparse.ActionConfigFile"):
            choices = strings(call.get("choices")) if call.get("type") in (None, External("builtins.str")) else None
            return Option(names, ONE if call.get("nargs") is None else None, choices)
        if action in (External("jsonargparse.ActionYesNo"), External("argparse.BooleanOptionalAction")):
            opposites = (f"--no{mark}{name[2:]}" for name in names if name.startswith("--") for mark in "-_")
            return Option((*names, *opposites), None)
        self.escape("an action of its own may add options")
        return Option(names, None)

    def _add_subcommand(self, call: Call) -> Value:
        name, aliases = call.get("name", 0), strings(call.get("aliases") or self.machine.seq([]))
        if isinstance(name, str) and aliases is not None:
            self.subcommands.append((Command(name, aliases), call.get("parser", 1)))
        else:
            self.escape(COMPUTED_NAMES)
        return call.get("parser", 1)


def method_of(cls: Value, name: Value) -> Value:
    """A class's method, as a callable that doesn't ask for `self`."""
    found = cls.lookup(name) if isinstance(cls, Class) and isinstance(name, str) else UNKNOWN
    if not isinstance(found, Function):
        return UNKNOWN
    return found if found.binding == "staticmethod" else Bound(found, cls)


def _choices(hint: Hint) -> tuple[str, ...] | None:
    listed = member_names(hint) or hint.choices
    return None if listed is None or any(each.lstrip("-").isdigit() for each in listed) else listed
