"""The settings that cyclopts's `Parameter` and `Group` carry."""

from __future__ import annotations

from dataclasses import dataclass

from truedoc.commands.parsers.frameworks.cyclopts_types import dashed
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation.certainties import strings
from truedoc.evaluation.values import UNKNOWN, Builtin, Call, Class, External, Instance, Native, Record, Seq, Value

Settings = dict[str, Value]
"""The keywords of one or more `Parameter`s. The key `UNREAD` says that there may be others."""
UNREAD = "**"
_ON_CLASS = "__cyclopts__"


@dataclass(eq=False)
class ParameterInfo(Native):
    """A `cyclopts.Parameter`, which may also decorate a class."""

    settings: Settings

    def attribute(self, owner: Instance, name: str) -> Value:
        return Builtin(self._decorate) if name == "__call__" else UNKNOWN

    def _decorate(self, call: Call) -> Value:
        if isinstance(target := call.get("obj", 0), Class):
            target.attributes[_ON_CLASS] = ParameterInfo(settings_of_class(target) | self.settings)
        return target


def make_parameter(machine: ParserMachine, call: Call) -> Instance:
    settings = dict(zip(["name"], call.args, strict=False)) | call.keywords
    return Instance(None, machine.branch, native=ParameterInfo(settings | ({UNREAD: True} if call.is_partial else {})))


def settings_of(value: Value) -> Settings:
    """The settings of a `Parameter`. None gives no settings, and any other value unknown ones."""
    if isinstance(value, Instance) and isinstance(value.native, ParameterInfo):
        return value.native.settings
    return {} if value is None else {UNREAD: True}


def settings_of_groups(value: Value) -> Settings:
    """What the `Group`s in a `group=` give their members."""
    return {
        key: each for group in groups_in(value) for key, each in settings_of(group.get("default_parameter")).items()
    }


def groups_in(value: Value) -> list[Call]:
    """The call that made each `Group` in a `group=`."""
    items = value.items if isinstance(value, Seq) else [value]
    return [each.call for each in items if isinstance(each, Record) and each.kind == "cyclopts.Group"]


def settings_of_class(cls: Class | None) -> Settings:
    """The settings of a `Parameter` that decorates the class."""
    info = cls.lookup(_ON_CLASS) if cls else None
    return info.settings if isinstance(info, ParameterInfo) else {}


def names_in(value: Value) -> tuple[str, ...] | None:
    """The names in a keyword that takes None, a string or several. None where they aren't known."""
    if value is None or isinstance(value, str):
        return () if value is None else (value,)
    return strings(value)


def transformed(machine: ParserMachine, transform: Value, name: str, call: Call) -> tuple[str, ...] | None:
    """What a `name_transform` may make of a name. None where it isn't known."""
    if transform is None or transform == External("cyclopts.default_name_transform"):
        # Before cyclopts 4, a capital didn't begin a new word.
        return tuple(dict.fromkeys((dashed(name), name.lower().replace("_", "-").strip("-"))))
    result = machine.call(transform, call.given(name))
    return (result,) if isinstance(result, str) else None
