"""jsonargparse: its `ArgumentParser`, `auto_cli` or `CLI`, and Lightning's `LightningCLI`, which is built on it."""

from __future__ import annotations

from truedoc.commands.model import Command, Option
from truedoc.commands.parsers.frameworks.common import (
    COMPUTED_NAMES,
    MAX_NESTING,
    Initialiser,
    Library,
    StandIn,
    constructors,
    own_methods,
)
from truedoc.commands.parsers.frameworks.fields import Trail
from truedoc.commands.parsers.frameworks.jsonargparse_parser import Parser, method_of
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation.certainties import truth
from truedoc.evaluation.values import UNKNOWN, Call, Class, Function, Instance, Map, Seq, Value, force

_TRAINING_COMMANDS = ("fit", "validate", "test", "predict")
_TRAINING_OPTIONS = ("--seed_everything", "--ckpt_path", "--verbose", "--return_predictions", "--weights_only")
# A subclass that overrides one of these builds its parser in its own way.
_TRAINING_SETUP = frozenset(
    {"init_parser", "setup_parser", "subcommands", "parse_arguments", "_add_arguments", "_add_subcommands"}
    | {"add_default_arguments_to_parser", "add_core_arguments_to_parser", "_prepare_subcommand_parser"}
)


def _initialise(machine: ParserMachine, instance: Instance, call: Call) -> None:
    instance.native = Parser(machine, call.location)
    if overridden := sorted(own_methods(instance) & {"parse_known_args", "_parse_known_args", "_parse_optional"}):
        machine.caveats.doubt = f"its parser overrides `{overridden[0]}`"


def _auto_cli(machine: ParserMachine, call: Call) -> Value:
    components = call.get("components", 0)
    if isinstance(components, Seq) and components.is_exact and len(components.items) == 1:
        components = components.items[0]
    parser = _component_parser(machine, call, components, 0)
    if "parser_class" in call.keywords or truth(call.get("as_positional", 4, True)) is None:
        parser.escape("its parser is made in a way that can't be followed")
    return parser.instance() if truth(call.get("return_parser")) else parser.parse(call.get("args", 1))


def _component_parser(machine: ParserMachine, call: Call, component: Value, depth: int) -> Parser:
    parser = Parser(machine, call.location, [Option(("--config",))])
    members: dict[Value, Value] = {}
    if component is None or depth > MAX_NESTING:
        parser.escape("it makes a subcommand of whatever its caller defines")
    elif isinstance(component, (Seq, Map)):
        members = _listed(component)
        if not component.is_complete:
            parser.escape(COMPUTED_NAMES)
    else:
        parser.add_structure(component, None, Trail(), as_positional=bool(truth(call.get("as_positional", 4, True))))
        if isinstance(component, Class) and not truth(call.get("return_instance")):
            members = _public_methods(component)
            if component.foreign_bases() and not component.is_dataclass:
                parser.escape(f"a base of `{component.node.name}` is outside the repository")
    for name, member in members.items():
        if isinstance(name, str):
            parser.subcommands.append((Command(name), _component_parser(machine, call, member, depth + 1).instance()))
        else:
            parser.escape(COMPUTED_NAMES)
    return parser


def _listed(components: Seq | Map) -> dict[Value, Value]:
    """The components by the names of their subcommands."""
    if isinstance(components, Map):
        return {name: force(each) for name, each in components.entries.items() if name != "_help"}
    return {_name_of(each): each for each in components.items}


def _name_of(component: Value) -> Value:
    if isinstance(component, Class):
        return component.node.name
    return component.attributes.get("__name__", UNKNOWN) if isinstance(component, Function) else UNKNOWN


def _public_methods(cls: Class) -> dict[Value, Value]:
    names = [name for each in cls.readable_lineage for name in each.attributes if name[0] != "_"]
    return {name: method_of(cls, name) for name in names if isinstance(cls.lookup(name), (Function, Class))}


def _training_parser(machine: ParserMachine, instance: Instance, call: Call) -> Parser:
    parser = Parser(machine, call.location, [Option(("-c", "--config"))])
    parser.options += [Option((name,)) for name in _TRAINING_OPTIONS]
    for key in ("trainer", "optimizer", "lr_scheduler"):
        parser.add_any_class(key, call.location)
    for key, target in (("model", call.get("model_class", 0)), ("data", call.get("datamodule_class", 1))):
        if target is None or truth(call.get(f"subclass_mode_{key}")) is not False:
            parser.add_any_class(key, call.location)
        else:
            parser.add_structure(target, key, Trail())
    if "add_arguments_to_parser" in own_methods(instance):
        machine.call(machine.attribute(instance, "add_arguments_to_parser"), call.given(parser.instance()))
    return parser


def _initialise_training(machine: ParserMachine, instance: Instance, call: Call) -> None:
    """Making a `LightningCLI` parses the line. Its subcommands share their options; `run=False` has none."""
    parser = _training_parser(machine, instance, call)
    has_commands = truth(call.get("run", default=True))
    if has_commands is not False:
        commands = [(Command(name), parser.instance()) for name in _TRAINING_COMMANDS]
        parser = Parser(machine, call.location, [Option(("-c", "--config"))], subcommands=commands)
    command = parser.command()
    has_own_parts = own_methods(instance) & _TRAINING_SETUP or {"parser_class", "trainer_class"} & call.keywords.keys()
    if has_own_parts or has_commands is None or call.is_partial:
        command = command.opened("part of its parser is outside the repository")
    machine.parsed(command, "argparse", call.get("args"))


def _set_parsing_settings(machine: ParserMachine, call: Call) -> Value:
    """One of the settings lets any option be given by position."""
    machine.caveats.note_reading()
    return None


_INITIALISERS: dict[str, Initialiser] = {
    "jsonargparse.ArgumentParser": _initialise,
    "lightning.pytorch.cli.LightningCLI": _initialise_training,
    "pytorch_lightning.cli.LightningCLI": _initialise_training,
}
_STAND_INS: dict[str, StandIn] = {
    **constructors(_INITIALISERS),
    "jsonargparse.CLI": _auto_cli,
    "jsonargparse.auto_cli": _auto_cli,
    "jsonargparse.set_parsing_settings": _set_parsing_settings,
}
LIBRARY = Library(
    _STAND_INS,
    _INITIALISERS,
    packages=("jsonargparse",),
    mentions=("jsonargparse", "LightningCLI"),
    makers=("auto_cli(", "CLI("),
)
