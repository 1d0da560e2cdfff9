"""Python Fire, which turns functions, classes, objects and dicts into commands."""

from __future__ import annotations

import ast

from truedoc.commands.model import AT_MOST_ONE, HELP, Command, Option
from truedoc.commands.parsers.frameworks.common import COMPUTED_NAMES, Library, StandIn, literal
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_options
from truedoc.evaluation import declarations
from truedoc.evaluation.standard import keeps_function
from truedoc.evaluation.values import ABSENT, SURELY, UNKNOWN, Bound, Call, Class, Function, Instance, Map, Value, force

_HELP = HELP._replace(inherited=True)
_MAX_DEPTH = 3


def _fire(machine: ParserMachine, call: Call) -> Value:
    component = call.get("component", 0)
    if component is None:
        module = call.module
        members = {name: value for name, value in module.names.items() if not name.startswith("__")}
        # Imported names are commands too, but they aren't worth reading.
        entries = {name: each if isinstance(each, (Function, Class)) else UNKNOWN for name, each in members.items()}
        component = Map(entries, SURELY, is_complete=not module.starred and not machine.stack)
    root = _command(machine, component, 0)
    root = root._replace(options=distinct_options((*root.options, _HELP)), location=root.location or call.location)
    machine.parsed(root, "fire", call.get("command", 1))
    return UNKNOWN


def _command(machine: ParserMachine, component: Value, depth: int, *, is_method: bool = False) -> Command:
    machine.spend(4)
    if isinstance(component, Bound):
        return _command(machine, component.function, depth, is_method=True)
    if isinstance(component, Function) and component.binding != "property":
        return _function(machine, component, skips_first=is_method and component.binding != "staticmethod")
    if depth < _MAX_DEPTH and isinstance(component, Map):
        members = {str(name): _command(machine, force(each), depth + 1) for name, each in component.entries.items()}
        return _with_members(Command("", open_commands=None if component.is_complete else COMPUTED_NAMES), members)
    cls = component.cls if isinstance(component, Instance) else component
    if depth < _MAX_DEPTH and isinstance(cls, Class):
        return _object(machine, cls, component if isinstance(component, Instance) else None, depth)
    return Command("").opened("it can't be followed")


def _function(machine: ParserMachine, function: Function, *, skips_first: bool) -> Command:
    function, doubt = declarations.unwrapped(function)
    parameters = declarations.parameters(machine, function)
    if skips_first:
        parameters = parameters[1:]
    returns = any(isinstance(node, ast.Return) and node.value for node in ast.walk(function.node))
    return Command(
        "",
        options=tuple(_option(each) for each in parameters if not doubt),
        open_options=doubt or ("it takes any keyword" if function.node.args.kwarg else None),
        # Fire applies the words that are left to whatever the function returns.
        open_commands="its result takes further commands" if returns else None,
        open_positionals="its parameters can be given by position",
        location=function.frame.module.locate(function.node),
    )


def _option(parameter: declarations.Parameter) -> Option:
    is_required = parameter.default is ABSENT
    default = None if is_required else literal(parameter.default)
    return Option(
        (f"--{parameter.name}",), AT_MOST_ONE, required=is_required, default=default, location=parameter.location
    )


def _object(machine: ParserMachine, cls: Class, instance: Instance | None, depth: int) -> Command:
    lineage = cls.readable_lineage
    command = Command("", location=cls.frame.module.locate(cls.node))
    if cls.foreign_bases() or any(cls.lookup(name) is not ABSENT for name in ("__call__", "__getattr__", "__dir__")):
        return command.opened("its members can't all be known")
    if instance is None and isinstance(initialiser := cls.lookup("__init__"), Function):
        made = _function(machine, initialiser, skips_first=True)
        command = command._replace(options=made.options, open_options=made.open_options)
    elif instance is None and cls.is_dataclass:
        command = command._replace(options=tuple(map(_option, declarations.fields(cls))))
    options = tuple(option._replace(required=False, inherited=True) for option in command.options)
    members: dict[str, Command] = {}
    for each in reversed(lineage):
        for node in ast.walk(each.node):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                members[node.attr] = Command("").opened("it is set when the program runs")
            elif isinstance(node, ast.Name) and node.id == "setattr":
                command = command._replace(open_commands=COMPUTED_NAMES)
    members |= {field.name: Command("").opened(COMPUTED_NAMES) for field in declarations.fields(cls)}
    for name in dict.fromkeys(name for each in lineage for name in each.attributes if not name.startswith("__")):
        members[name] = _command(machine, cls.lookup(name), depth + 1, is_method=True)
    for name, value in instance.attributes.items() if instance else ():
        members[name] = _command(machine, force(value), depth + 1)
    command = _with_members(command._replace(options=options), members)
    return command.tolerating(command.open_options) if command.open_options else command


def _with_members(command: Command, members: dict[str, Command]) -> Command:
    return command._replace(
        commands=tuple(
            member._replace(name=name, aliases=(name.replace("_", "-"),) if "_" in name else ())
            for name, member in members.items()
        )
    )


_STAND_INS: dict[str, StandIn] = {
    "fire.Fire": _fire,
    **dict.fromkeys(("fire.decorators.SetParseFn", "fire.decorators.SetParseFns"), keeps_function),
}
LIBRARY = Library(
    _STAND_INS, other_names={"fire.core": "fire"}, packages=("fire",), mentions=("Fire",), makers=("Fire(",)
)
