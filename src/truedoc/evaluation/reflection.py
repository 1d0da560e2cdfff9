"""Stand-ins for the functions with which code looks at its own modules, classes and objects."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import partial

from truedoc.evaluation.binding import set_attribute
from truedoc.evaluation.certainties import truth
from truedoc.evaluation.joining import alternatives, either
from truedoc.evaluation.machine import Machine
from truedoc.evaluation.values import (
    ABSENT,
    SCALARS,
    UNKNOWN,
    Bound,
    Call,
    Class,
    External,
    Function,
    Instance,
    Map,
    Module,
    Record,
    Seq,
    Value,
)
from truedoc.syntax.python.trees import dotted_name

_CHOSEN_AT_RUN_TIME = "one of its attributes is chosen at run time"
_UNDERSTOOD = (*SCALARS, Seq, Map, Function, Bound, Class, Module, Instance)
"""The values whose kind is certain."""
_BUILT_IN_TYPES = {"str": str, "int": int, "bool": bool, "float": float, "dict": Map, "type": Class}


def _agreed(value: Value, test: Callable[[Value], bool | None]) -> Value:
    """The answer of a test, if it is the same for all that the value may be. Otherwise `UNKNOWN`."""
    answers = {test(each) for each in alternatives(value)}
    return UNKNOWN if len(answers) > 1 or None in answers else answers.pop()


def _against_classes(test: Callable[[Value, Value], bool | None], machine: Machine, call: Call) -> Value:
    """Stands in for `isinstance` and `issubclass`, which take a class, a tuple of them or a union."""
    wanted = call.get("", 1)
    if isinstance(wanted, Record) and wanted.kind == "typing.Union":
        wanted = machine.seq(wanted.call.args)
    classes = wanted.items if isinstance(wanted, Seq) and wanted.is_exact else [wanted]

    def fits_any(value: Value) -> bool | None:
        answers = {test(value, cls) for cls in classes}
        if True in answers:
            return True
        return None if None in answers else False

    return _agreed(call.get("", 0), fits_any)


def _is_subclass(value: Value, cls: Value) -> bool | None:
    if isinstance(value, External):
        # Code that isn't read doesn't extend the project's classes.
        return False if isinstance(cls, Class) else value == cls or None
    if not isinstance(value, Class):
        return None
    if cls in value.lineage:
        return True
    is_certain = isinstance(cls, Class) or (isinstance(cls, External) and not value.foreign_bases())
    return False if is_certain and "" not in value.foreign_bases() else None


def _is_a(value: Value, cls: Value) -> bool | None:
    if isinstance(value, Instance) and value.external_classes:
        if isinstance(cls, External):
            is_of_library = cls.name.partition(".")[0] == value.external_classes[0].partition(".")[0]
            return cls.name in value.external_classes if is_of_library else None
        return False if isinstance(cls, Class) else None
    if isinstance(value, Instance):
        return _is_subclass(value.cls, cls)
    if not isinstance(value, _UNDERSTOOD):
        return None
    if isinstance(cls, Class):
        return None if isinstance(value, Class) and value.is_open else False
    name = cls.name.removeprefix("builtins.") if isinstance(cls, External) else ""
    if name in ("list", "tuple"):
        return isinstance(value, Seq) and value.is_tuple == (name == "tuple")
    return isinstance(value, _BUILT_IN_TYPES[name]) if name in _BUILT_IN_TYPES else None


def _is_of_kind(kinds: tuple[type, ...], machine: Machine, call: Call) -> Value:
    return _agreed(call.get("", 0), lambda each: isinstance(each, kinds) if isinstance(each, _UNDERSTOOD) else None)


def _is_abstract(cls: Value) -> bool | None:
    if not isinstance(cls, Class) or cls.foreign_bases():
        return None
    methods = [cls.lookup(name) for each in cls.readable_lineage for name in each.attributes]
    written = [each.node for each in methods if isinstance(each, Function) and not isinstance(each.node, ast.Lambda)]
    decorators = [dotted_name(decorator) or "" for node in written for decorator in getattr(node, "decorator_list", ())]
    if not any(name.endswith("abstractmethod") for name in decorators):
        return False
    return External("abc.ABC") in cls.lineage or None


def _is_callable(value: Value) -> bool | None:
    if isinstance(value, (Function, Class, Bound)):
        return True
    return False if isinstance(value, (*SCALARS, Seq, Map, Module)) else None


def _type_of(value: Value) -> Value:
    if isinstance(value, Instance):
        return value.cls or UNKNOWN
    names = (name for name in ("bool", "int", "str", "float") if isinstance(value, _BUILT_IN_TYPES[name]))
    return next((External(f"builtins.{name}") for name in names), UNKNOWN)


def _type(machine: Machine, call: Call) -> Value:
    return either(map(_type_of, alternatives(call.args[0]))) if len(call.args) == 1 else UNKNOWN


def _has(machine: Machine, name: str, owner: Value) -> bool | None:
    """What `hasattr` surely gives, or None."""
    if isinstance(owner, Module):
        found = machine.attribute(owner, name)
        return None if UNKNOWN in alternatives(found) else found is not ABSENT
    if isinstance(owner, Function):
        return name in owner.attributes or (None if owner.is_open or name.startswith("__") else False)
    cls = owner.cls if isinstance(owner, Instance) else owner
    if not isinstance(cls, Class):
        return None
    if cls.lookup(name) is not ABSENT:
        return True
    # An attribute of an object may have been set on only some paths.
    if isinstance(owner, Instance) and (owner.is_open or name in owner.attributes):
        return None
    may_be_made = name.startswith("__") or cls.lookup("__getattr__") is not ABSENT
    is_open = cls.foreign_bases() or any(each.is_open for each in cls.readable_lineage)
    return None if may_be_made or is_open else False


def _has_attribute(machine: Machine, call: Call) -> Value:
    name = call.get("", 1)
    return _agreed(call.get("", 0), partial(_has, machine, name)) if isinstance(name, str) else UNKNOWN


def _get_attribute(machine: Machine, call: Call) -> Value:
    owner, names = call.get("", 0), alternatives(call.get("", 1))
    if not all(isinstance(name, str) for name in names):
        return machine.escape([owner], _CHOSEN_AT_RUN_TIME)
    found = [ABSENT if _has(machine, name, owner) is False else machine.attribute(owner, name) for name in names]
    return either(call.get("", 2, UNKNOWN) if each is ABSENT else each for each in found)


def _set_attribute(machine: Machine, call: Call) -> Value:
    if not isinstance(name := call.get("", 1), str):
        return machine.escape(call.values, _CHOSEN_AT_RUN_TIME)
    return set_attribute(machine, call.get("", 0), name, call.get("", 2))


def _names(machine: Machine, owner: Value) -> Seq | None:
    """What `dir` gives, but for the names that Python gives every object."""
    cls = owner.cls if isinstance(owner, Instance) else owner
    if isinstance(owner, Module):
        is_whole = machine.load_whole(owner)
        names = set(owner.names)
    elif isinstance(cls, Class):
        classes = cls.readable_lineage
        is_whole = not cls.foreign_bases() and not any(each.is_open for each in (owner, *classes))
        names = {name for each in (owner, *classes) for name in each.attributes}
    else:
        return None
    machine.spend(len(names))
    return Seq(sorted(name for name in names if not name.startswith("__")), machine.branch, is_whole, is_whole)


def _dir(machine: Machine, call: Call) -> Value:
    return _names(machine, call.get("", 0)) or UNKNOWN


def _members(machine: Machine, call: Call) -> Value:
    """Stands in for `inspect.getmembers`."""
    owner, predicate = call.get("object", 0), call.get("predicate", 1)
    names = _names(machine, owner)
    if names is None:
        return machine.escape([owner], _CHOSEN_AT_RUN_TIME)
    members = machine.seq([], names)
    for name in names.items:
        value = _get_attribute(machine, call.given(owner, name))
        is_wanted = True if predicate is None else truth(machine.call(predicate, call.given(value)))
        if is_wanted is not False:
            members.items.append(machine.seq([name, value], is_tuple=True))
            members.is_exact &= bool(is_wanted)
    return members


def _vars(machine: Machine, call: Call) -> Value:
    return machine.attribute(call.args[0], "__dict__") if call.args else UNKNOWN


def _globals(machine: Machine, call: Call) -> Value:
    """The names of the caller's module, as a dict through which they can be set."""
    is_whole = not call.module.starred
    return Map(call.module.names, machine.branch, is_whole, is_whole)


STAND_INS: dict[str, Callable[[Machine, Call], Value]] = {
    "builtins.callable": lambda machine, call: _agreed(call.get("", 0), _is_callable),
    "builtins.dir": _dir,
    "builtins.getattr": _get_attribute,
    "builtins.globals": _globals,
    "builtins.hasattr": _has_attribute,
    "builtins.isinstance": partial(_against_classes, _is_a),
    "builtins.issubclass": partial(_against_classes, _is_subclass),
    "builtins.setattr": _set_attribute,
    "builtins.type": _type,
    "builtins.vars": _vars,
    "inspect.getmembers": _members,
    "inspect.isabstract": lambda machine, call: _agreed(call.get("", 0), _is_abstract),
    "inspect.isclass": partial(_is_of_kind, (Class,)),
    "inspect.isfunction": partial(_is_of_kind, (Function,)),
    "inspect.ismethod": partial(_is_of_kind, (Bound,)),
    "inspect.ismodule": partial(_is_of_kind, (Module,)),
    "inspect.isroutine": partial(_is_of_kind, (Function, Bound)),
}
