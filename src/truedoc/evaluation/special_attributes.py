"""The attributes that Python itself gives to functions, classes, objects and modules, such as `__dict__`."""

from __future__ import annotations

import ast

from truedoc.evaluation import signatures
from truedoc.evaluation.importing import PackageFolder
from truedoc.evaluation.machine import Machine
from truedoc.evaluation.values import ABSENT, UNKNOWN, Builtin, Class, Function, Instance, Map, Module, Seq, Value


def special_attribute(machine: Machine, owner: Value, name: str) -> Value:
    """The value of an attribute such as `__dict__` or `__doc__`. `ABSENT` for any that isn't followed here."""
    if name == "__dict__":
        return _namespace(machine, owner)
    if name == "__dataclass_fields__" and isinstance(owner, (Class, Instance)):
        return signatures.field_objects(machine, owner)
    if isinstance(owner, Module) and name == "__path__":
        return machine.seq([PackageFolder(owner)])
    if isinstance(owner, Module) and name == "__name__" and not owner.is_main:
        return owner.name
    if isinstance(owner, Class) and name == "__subclasses__":
        return Builtin(lambda call: _subclasses(machine, owner))
    if isinstance(owner, (Function, Class)) and name not in owner.attributes:
        return _of_definition(machine, owner, name)
    return ABSENT


def _of_definition(machine: Machine, owner: Function | Class, name: str) -> Value:
    wrapped = owner.attributes.get("__wrapped__", ABSENT)
    if name not in ("__doc__", "__module__", "__annotations__"):
        return ABSENT
    if wrapped is not ABSENT:
        return _of_definition(machine, wrapped, name) if isinstance(wrapped, Function) else UNKNOWN
    if name == "__annotations__":
        return signatures.hints_of(machine, owner)
    if name == "__module__":
        return "__main__" if owner.frame.module.is_main else owner.frame.module.name
    written = None if isinstance(owner.node, ast.Lambda) else ast.get_docstring(owner.node, clean=False)
    # A decorator may write one, as `dataclass` does.
    return UNKNOWN if written is None and getattr(owner.node, "decorator_list", None) else written


def _namespace(machine: Machine, owner: Value) -> Value:
    """The owner's own attributes, as a dict through which they can be set."""
    if isinstance(owner, Module):
        is_whole = machine.load_whole(owner)
        return Map(owner.names, machine.branch, is_whole, is_whole)
    if isinstance(owner, (Function, Class)):
        return Map(owner.attributes, machine.branch, not owner.is_open, not owner.is_open)
    if not isinstance(owner, Instance) or owner.native:
        return ABSENT
    is_followed = not owner.cls.foreign_bases() if owner.cls else bool(owner.external_classes)
    is_whole = is_followed and not owner.is_open
    # What unknown code does to the dict would go unseen.
    owner.is_open = True
    return Map(owner.attributes, owner.born, is_whole, is_whole)


def _subclasses(machine: Machine, cls: Class) -> Seq:
    is_complete = machine.load_subclasses(cls)
    # Whether a subclass's module has been imported by now isn't known.
    return Seq(list(cls.subclasses), machine.branch, is_exact=False, is_complete=is_complete)
