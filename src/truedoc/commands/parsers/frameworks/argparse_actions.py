"""The actions that `add_argument` makes. They are objects that the program may build itself, read and change."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from truedoc.commands.model import ANY_NUMBER, AT_LEAST_ONE, AT_MOST_ONE, ONE, Arity, Number, Option, Positional
from truedoc.commands.parsers.frameworks.choices import choices_among
from truedoc.commands.parsers.frameworks.common import Initialiser, literal, says_deprecated
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation import containers
from truedoc.evaluation.certainties import strings
from truedoc.evaluation.joining import alternatives, either, possible_items
from truedoc.evaluation.standard import LongRange
from truedoc.evaluation.values import ABSENT, UNKNOWN, Call, Class, External, Instance, Map, Seq, Value, force

SUPPRESS = "==SUPPRESS=="
_TAKES_REST = ("...", "A...")
_ARITIES = {None: ONE, "?": AT_MOST_ONE, "*": ANY_NUMBER, "+": AT_LEAST_ONE, "...": ANY_NUMBER, "A...": ANY_NUMBER}
_NUMBERS = {External("builtins.int"): Number("int"), External("builtins.float"): Number("float")}
_CASE_FOLDERS = (External("builtins.str.lower"), External("builtins.str.upper"), External("builtins.str.casefold"))
_USUAL: dict[str, Value] = {
    **dict.fromkeys(("option_strings", "dest", "nargs", "const", "default", "type", "choices")),
    "required": False,
    "help": None,
    "metavar": None,
    "deprecated": False,
}
"""The parameters of `Action` in their order, with their defaults."""


class _Kind(NamedTuple):
    """One of argparse's own classes of action."""

    lineage: tuple[str, ...]
    takes_values: bool = False
    default: Value = None


_KINDS = {
    "store": _Kind(("_StoreAction",), takes_values=True),
    "append": _Kind(("_AppendAction",), takes_values=True),
    "extend": _Kind(("_ExtendAction", "_AppendAction"), takes_values=True),
    "store_const": _Kind(("_StoreConstAction",)),
    "store_true": _Kind(("_StoreTrueAction", "_StoreConstAction"), default=False),
    "store_false": _Kind(("_StoreFalseAction", "_StoreConstAction"), default=True),
    "append_const": _Kind(("_AppendConstAction",)),
    "count": _Kind(("_CountAction",)),
    "help": _Kind(("_HelpAction",), default=SUPPRESS),
    "version": _Kind(("_VersionAction",), default=SUPPRESS),
}
_BOOLEAN = _Kind(("BooleanOptionalAction",))
_BY_CLASS = {
    f"argparse.{kind.lineage[0]}": kind for kind in (*_KINDS.values(), _BOOLEAN, _Kind(("Action",), takes_values=True))
}


def keyword(call: Call, name: str, default: Value = None) -> Value:
    """A keyword's value. Where a `**` gives it on only some paths, it is either that value or the default."""
    for each in call.unpacked:
        if isinstance(each, Map) and each.is_complete and not each.is_exact and name in each.entries:
            return either([each.entries[name], default])
    return call.get(name, default=default)


def _initialise(kind: _Kind, machine: ParserMachine, action: Instance, call: Call) -> None:
    usual = _USUAL | {"default": kind.default}
    found = {name: keyword(call, name, default) for name, default in usual.items()}
    found |= zip(usual, call.args if kind.takes_values else call.args[:2], strict=False)
    if not kind.takes_values:
        found["nargs"] = 0
        # These classes each order their further parameters in their own way.
        found |= {"default": UNKNOWN} if call.args[2:] else {}
    if kind is _BOOLEAN:
        names = containers.iterate(machine, found["option_strings"])
        negated = [f"--no-{name[2:]}" for name in strings(names) or () if name.startswith("--")]
        found["option_strings"] = machine.seq([*names.items, *negated], names)
    action.attributes |= found
    if action.cls is None:
        action.external_classes = tuple(f"argparse.{name}" for name in (*kind.lineage, "Action"))


INITIALISERS: dict[str, Initialiser] = {name: partial(_initialise, kind) for name, kind in _BY_CLASS.items()}


def make_action(machine: ParserMachine, maker: Value, call: Call) -> Value:
    """The action object for the `action=` of `add_argument`. `call` has `option_strings` and `dest` as keywords."""
    if isinstance(maker, str):
        kind = _KINDS.get(maker)
    else:
        kind = _BY_CLASS.get(maker.name) if isinstance(maker, External) else None
    if kind is None and not isinstance(maker, str) and maker is not UNKNOWN:
        return machine.call(maker, call)
    action = Instance(None, machine.branch)
    _initialise(kind or _KINDS["store"], machine, action, call)
    if kind is None:
        action.attributes |= {"nargs": UNKNOWN, "choices": UNKNOWN, "type": UNKNOWN}
        action.external_classes = ()
    return action


def names_of(action: Value) -> tuple[str, ...] | None:
    """An action's option strings, which a positional has none of. None where they aren't known."""
    return strings(force(action.attributes.get("option_strings"))) if isinstance(action, Instance) else None


def described(machine: ParserMachine, argument: Option | Positional, action: Instance) -> Option | Positional:
    """Completes an argument, which has only its names and place, with what its action says of it by now."""
    found = {name: force(action.attributes.get(name, UNKNOWN)) for name in _USUAL}
    nargs, converter = found["nargs"], found["type"]
    takes_rest = any(each in _TAKES_REST for each in alternatives(nargs))
    choices, open_choices = _choices(machine, found["choices"], converter)
    argument = argument._replace(
        choices=choices,
        open_choices=open_choices,
        number=None if takes_rest or nargs == 0 else _number(found["choices"], converter),
        ignores_case=converter in _CASE_FOLDERS,
    )
    if isinstance(argument, Positional):
        return argument._replace(arity=arity_of(action) or ANY_NUMBER, takes_rest=takes_rest or nargs is UNKNOWN)
    is_help = any(name.endswith(("_HelpAction", "_VersionAction")) for name in action.external_classes)
    return argument._replace(
        arity=arity_of(action),
        required=found["required"] is True and not action.is_open,
        default=None if found["default"] == SUPPRESS else literal(found["default"]),
        deprecated=found["deprecated"] is True or says_deprecated(found["help"]),
        takes_rest=takes_rest,
        exits=is_help or action.cls is not None,
    )


def arity_of(action: Instance) -> Arity | None:
    counts = alternatives(force(action.attributes.get("nargs", UNKNOWN)))
    arities = {Arity(each, each) if isinstance(each, int) else _ARITIES.get(each) for each in counts}
    return arities.pop() if len(arities) == 1 else None


def _number(choices: Value, converter: Value) -> Number | None:
    number = _NUMBERS.get(converter) if isinstance(converter, External) else None
    if number and number.kind == "int" and isinstance(choices, LongRange):
        ends = choices.numbers[0], choices.numbers[-1]
        return Number("int", min(ends), max(ends))
    return number


def _choices(machine: ParserMachine, choices: Value, converter: Value) -> tuple[tuple[str, ...] | None, str | None]:
    """The words that are accepted, and why there may be more."""
    is_enum = isinstance(choices, Class) and choices.members is not None
    if not is_enum and not all(isinstance(each, (Seq, Map)) for each in alternatives(choices)):
        return None, None
    listed = containers.iterate(machine, choices)
    values = [each for each in possible_items(listed) if each is not None]
    words = [_word(value, converter) for value in values]
    return choices_among(machine, listed, words)


def _word(choice: Value, converter: Value) -> str | None:
    """What must be written for the converter to give this choice. None where other words may give it too."""
    if isinstance(converter, Class) and choice in (converter.members or ()):
        is_plain = converter.lookup("_missing_") is ABSENT and converter.lookup("__new__") is ABSENT
        return _word(choice.attributes["value"], None) if is_plain else None
    if converter in (None, "choice", External("builtins.str"), *_CASE_FOLDERS):
        return choice if isinstance(choice, str) else None
    return str(choice) if converter == External("builtins.int") and type(choice) is int else None
