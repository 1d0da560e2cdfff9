"""cyclopts, whose apps hold functions and other apps as commands."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from truedoc.commands.model import FLAG, Command, Option
from truedoc.commands.parsers.frameworks.common import (
    COMPUTED_NAMES,
    MAX_NESTING,
    Initialiser,
    Library,
    StandIn,
    constructors,
)
from truedoc.commands.parsers.frameworks.cyclopts_launchers import may_set_config, why_words_may_change
from truedoc.commands.parsers.frameworks.cyclopts_parameters import DASHED_WORDS, command_of
from truedoc.commands.parsers.frameworks.cyclopts_settings import (
    Settings,
    make_parameter,
    names_in,
    settings_of,
    settings_of_groups,
    transformed,
)
from truedoc.commands.parsers.frameworks.cyclopts_types import dashed
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_commands, unite
from truedoc.evaluation.joining import alternatives
from truedoc.evaluation.standard import record
from truedoc.evaluation.values import (
    UNKNOWN,
    Bound,
    Builtin,
    Call,
    Function,
    Instance,
    Module,
    Native,
    Seq,
    Value,
    native_of,
)

_STEPS_PER_APP = 40
_BUILT_IN_FLAGS = {"help_flags": ("--help", "-h"), "version_flags": ("--version",)}
_HARMLESS = frozenset(
    {"name", "help", "version", "console", "error_console", "help_print", "version_print", "interactive_shell"}
    | {"generate_docs", "generate_completion", "install_completion", "config", "help_flags", "version_flags"}
    | {"group_parameters", "group_arguments", "group_commands", "default_parameter"}
)
"""To use one of these attributes adds no command."""


class _Outer(NamedTuple):
    """What an app takes over from those above it."""

    settings: Settings
    name_transform: Value = None
    depth: int = 0


@dataclass(eq=False)
class _App(Native):
    machine: ParserMachine
    call: Call
    attributes: dict[str, Value]
    """Those of its instance. Most keywords can also be assigned later."""
    home: Module | None = None
    launches: _App | None = None
    """The app whose `meta` it is."""
    meta: Instance | None = None
    registered: list[tuple[Call, Value]] = field(default_factory=list)
    """The arguments of each `command`, with its function, app or import path."""
    defaults: list[Value] = field(default_factory=list)
    extra_options: list[Option] = field(default_factory=list)
    reason: str | None = None

    def escape(self, reason: str) -> Iterable[Value]:
        self.reason = reason
        return ()

    def setting(self, name: str, position: int | None = None) -> Value:
        return self.attributes[name] if name in self.attributes else self.call.get(name, position)

    def attribute(self, owner: Instance, name: str) -> Value:
        if name == "meta":
            self.meta = self.meta or _new_app(self.machine, self.call.given(), launches=self)
            return self.meta
        if name in ("__call__", "run_async", "parse_args", "parse_known_args"):
            return Builtin(partial(self.run, is_tolerant=name == "parse_known_args"))
        methods = {
            "command": self._command,
            "default": self._default,
            "update": lambda call: self.registered.append((call.given(None, "*"), call.get("app", 0))),
            "register_install_completion_command": self._add_completion,
        }
        if name in methods:
            return Builtin(methods[name])
        if name not in _HARMLESS:
            self.escape(f"the program uses its `{name}`")
        return UNKNOWN

    def _command(self, declaration: Call) -> Value:
        def register(call: Call) -> Value:
            target = call.get("obj", 0)
            if isinstance(target, (Function, Bound)):
                # The library wraps a function in an app, to which subcommands may be added.
                self.registered.append((declaration, self._wrapped(declaration, target)))
            else:
                self.registered.append((declaration, target))
            return target

        return Builtin(register) if declaration.get("obj", 0) is None else register(declaration)

    def _wrapped(self, declaration: Call, function: Value) -> Instance:
        flags = {name: self.setting(name) for name in _BUILT_IN_FLAGS}
        keywords = {key: value for key, value in declaration.keywords.items() if key not in ("name", "alias")}
        call = declaration._replace(args=[], keywords=flags | keywords | {"default_command": function})
        return _new_app(self.machine, call)

    def _default(self, call: Call) -> Value:
        if (function := call.get("obj", 0)) is None:
            return Builtin(self._default)
        self.defaults.append(function)
        return function

    def _add_completion(self, call: Call) -> None:
        for name in names_in(call.get("name", 0, "--install-completion")) or ():
            if name.startswith("-"):
                self.extra_options.append(Option((name,), None, exits=True))
            else:
                self.registered.append((call.given(None, name), UNKNOWN))

    def get_item(self, key: Value) -> Value:
        for declaration, target in self.registered:
            if key in (self._names(declaration, target, self.setting("name_transform")) or ()):
                return target
        is_flag = isinstance(key, str) and key.startswith("-")
        if not is_flag:
            self.reason = COMPUTED_NAMES
        return Instance(None, self.machine.branch) if is_flag else UNKNOWN

    def run(self, call: Call, *, is_tolerant: bool = False) -> Value:
        root = self.as_command(_Outer({}))
        self.machine.parsed(root, "cyclopts", call.get("tokens", 0), is_tolerant=is_tolerant)
        return UNKNOWN

    def as_command(self, outer: _Outer) -> Command:
        """The app with its meta apps, whichever of them is called."""
        if self.launches:
            return self.launches.as_command(outer)
        # Apps may hold one another.
        self.machine.spend(_STEPS_PER_APP)
        self.machine.load_extenders(self.home)
        metas = list(self._metas())
        settings = outer.settings | settings_of_groups(self.setting("group"))
        settings |= settings_of(self.setting("default_parameter"))
        launchers = [each for meta in metas for each in meta._functions()]
        if any(each.setting("config") is not None for each in (self, *metas)) or any(map(may_set_config, launchers)):
            # Then a file or the environment may supply what is required.
            settings["config"] = True
        inner = _Outer(settings, self.setting("name_transform") or outer.name_transform, outer.depth + 1)
        command = self._own(inner)
        for meta in metas:
            command = _launched(command, meta._launcher(inner))
        doubt = next(filter(None, map(why_words_may_change, launchers)), None)
        if self.setting("end_of_options_delimiter") not in (None, "--") or self.setting("argfile_prefix") is not None:
            doubt = "it splits its words in a way of its own"
        return command.opened(doubt) if doubt else command

    def _metas(self) -> Iterator[_App]:
        if self.meta and isinstance(self.meta.native, _App):
            yield self.meta.native
            yield from self.meta.native._metas()

    def _functions(self) -> list[Value]:
        given = [self.setting("default_command"), *self.defaults]
        return [each for value in given for each in alternatives(value) if each is not None]

    def _own(self, inner: _Outer) -> Command:
        """Its default function with its subcommands."""
        settings = settings_of_groups(self.setting("group_parameters")) | inner.settings
        functions = [command_of(self.machine, each, settings, self.call) for each in self._functions()]
        command = unite(functions) if functions else Command("", location=self.call.location)
        below: list[Command] = []
        reason = self.reason
        for declaration, value in self.registered:
            for target in alternatives(value):
                found, doubt = self._subcommands(declaration, target, inner)
                below, reason = below + found, reason or doubt
        flags = [self._flags(name) for name in _BUILT_IN_FLAGS]
        built_in = [Option(names, FLAG, exits=True) for names in flags if names]
        # A command whose name begins with a dash reads as an option.
        dashed_commands = [
            Option((each.name, *each.aliases), None, exits=True) for each in below if each.name[:1] == "-"
        ]
        return command._replace(
            options=(*command.options, *built_in, *self.extra_options, *dashed_commands),
            commands=distinct_commands(each for each in below if each.name[:1] != "-"),
            open_commands=reason,
            open_options=command.open_options or (COMPUTED_NAMES if None in flags else None),
            unseen_options=command.unseen_options or self.reason,
        )

    def _flags(self, keyword: str) -> tuple[str, ...] | None:
        """The spellings of `--help` or `--version`. None where they aren't known."""
        given = self.setting(keyword)
        # An empty list in a module is taken for a registry, but here it means what it says.
        if isinstance(given, Seq) and not given.items:
            return ()
        return _BUILT_IN_FLAGS[keyword] if given is None else names_in(given)

    def _launcher(self, inner: _Outer) -> Command:
        """A meta app, whose options may stand anywhere. The words that it passes on are for its app to judge."""
        own = self._own(inner)
        options = tuple(each._replace(inherited=True, required=False) for each in own.options)
        reason = None if own.open_options == DASHED_WORDS else own.open_options
        return own._replace(options=options, positionals=(), open_options=reason, open_positionals=None)

    def _subcommands(self, declaration: Call, target: Value, inner: _Outer) -> tuple[list[Command], str | None]:
        """The commands that one `command` adds, and why there may be more."""
        names = self._names(declaration, target, inner.name_transform)
        if isinstance(target, str):
            target = self._imported(declaration, target)
        app = native_of(target)
        if isinstance(app, _App) and inner.depth <= MAX_NESTING:
            command = app.as_command(inner)
        else:
            command = Command("").opened("it can't be followed")
        if not names:
            return [], COMPUTED_NAMES
        if names[0] == "*":
            return list(command.commands), command.open_commands
        return [command._replace(name=names[0], aliases=names[1:])], None

    def _imported(self, declaration: Call, path: str) -> Value:
        """What a lazy command's `module:name` leads to."""
        module, _, name = path.rpartition(":")
        target = self.machine.attribute(self.machine.import_module(module, declaration.module), name)
        return self._wrapped(declaration, target) if isinstance(target, (Function, Bound)) else target

    def _names(self, declaration: Call, target: Value, transform: Value) -> tuple[str, ...] | None:
        """A command's name and aliases. None where they aren't known."""
        app = target.native if isinstance(target, Instance) and isinstance(target.native, _App) else None
        names = names_in(declaration.get("name", 1) or (app.setting("name", 0) if app else None))
        if names == ():
            function = next(iter(app._functions()), None) if app else None
            function = function.function if isinstance(function, Bound) else function
            written = function.attributes["__name__"] if isinstance(function, Function) else target
            transform = (app and app.setting("name_transform")) or transform
            is_known = isinstance(written, str)
            names = transformed(self.machine, transform, written.rpartition(":")[2], declaration) if is_known else None
        aliases = [names_in(declaration.get("alias")), names_in(app.setting("alias")) if app else ()]
        if names is None or None in aliases:
            return None
        return tuple(dict.fromkeys((*names, *(name for each in aliases for name in each or ()))))


def _launched(command: Command, launcher: Command) -> Command:
    """The app's command, with the options and commands of its meta app."""
    joined = command._replace(
        options=command.options + launcher.options,
        commands=distinct_commands(command.commands + launcher.commands),
        open_commands=command.open_commands or launcher.open_commands,
    )
    return joined.tolerating(launcher.open_options) if launcher.open_options else joined


def _initialise(machine: ParserMachine, instance: Instance, call: Call) -> None:
    instance.native = _App(machine, call, instance.attributes, machine.importing)


def _new_app(machine: ParserMachine, call: Call, launches: _App | None = None) -> Instance:
    instance = Instance(None, machine.branch)
    instance.native = _App(machine, call, instance.attributes, launches=launches)
    return instance


def _run(machine: ParserMachine, call: Call) -> Value:
    return _App(machine, call.given(), {"default_command": call.get("", 0)}).run(call.given())


def _default_name_transform(machine: ParserMachine, call: Call) -> Value:
    name = call.get("s", 0)
    return dashed(name) if isinstance(name, str) else UNKNOWN


_INITIALISERS: dict[str, Initialiser] = {"cyclopts.App": _initialise}
_STAND_INS: dict[str, StandIn] = {
    **constructors(_INITIALISERS),
    "cyclopts.run": _run,
    "cyclopts.Parameter": make_parameter,
    "cyclopts.Group": record("cyclopts.Group"),
    "cyclopts.Group.create_ordered": record("cyclopts.Group"),
    "cyclopts.validators.MutuallyExclusive": record("cyclopts.validators.MutuallyExclusive"),
    "cyclopts.default_name_transform": _default_name_transform,
}
LIBRARY = Library(
    _STAND_INS,
    _INITIALISERS,
    other_names=dict.fromkeys(("cyclopts.core", "cyclopts.parameter", "cyclopts.group"), "cyclopts"),
    packages=("cyclopts",),
    mentions=("cyclopts",),
    makers=("cyclopts",),
)
