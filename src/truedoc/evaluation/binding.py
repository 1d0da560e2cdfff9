"""Gives a value to a target: a name, an attribute, an item, or a tuple of those."""

from __future__ import annotations

import ast

from truedoc.evaluation import containers
from truedoc.evaluation.joining import alternatives, either
from truedoc.evaluation.machine import Machine
from truedoc.evaluation.values import SURELY, UNKNOWN, Class, External, Frame, Function, Instance, Module, Value

_NO_BRANCH = -1
"""As the branch in which something was born, it makes every change uncertain."""


def bind(machine: Machine, name: str, value: Value, frame: Frame) -> None:
    if name in frame.shared:
        machine.store(frame.shared[name], SURELY, name, value)
    else:
        frame.names[name] = value
    machine.note_binding(name, frame.shared.get(name, frame.names))


def assign(machine: Machine, target: ast.expr, value: Value, frame: Frame) -> None:
    if isinstance(target, ast.Name):
        bind(machine, target.id, value, frame)
    elif isinstance(target, (ast.Tuple, ast.List)):
        for element, part in zip(target.elts, _unpack(machine, target.elts, value), strict=True):
            assign(machine, element.value if isinstance(element, ast.Starred) else element, part, frame)
    elif isinstance(target, ast.Attribute):
        set_attribute(machine, machine.evaluate(target.value, frame), target.attr, value)
    elif isinstance(target, ast.Subscript):
        key = machine.evaluate(target.slice, frame)
        for owner in alternatives(machine.evaluate(target.value, frame)):
            containers.set_item(machine, owner, key, value)


def _unpack(machine: Machine, targets: list[ast.expr], value: Value) -> list[Value]:
    items = containers.iterate(machine, value)
    star = next((index for index, each in enumerate(targets) if isinstance(each, ast.Starred)), None)
    if items.is_exact and star is None and len(items.items) == len(targets):
        return items.items
    if items.is_exact and star is not None and len(items.items) >= len(targets) - 1:
        end = len(items.items) - (len(targets) - star - 1)
        return [*items.items[:star], machine.seq(items.items[star:end]), *items.items[end:]]
    return [either([*items.items, UNKNOWN])] * len(targets)


def set_attribute(machine: Machine, owners: Value, name: str, value: Value) -> None:
    options = alternatives(owners)
    for owner in options:
        if isinstance(owner, Instance):
            machine.store(owner.attributes, owner.born if len(options) == 1 else _NO_BRANCH, name, value)
        elif isinstance(owner, (Function, Class)):
            machine.store(owner.attributes, SURELY, name, value)
        elif isinstance(owner, Module):
            machine.module_attribute(owner, name)
            machine.store(owner.names, SURELY, name, value)
        elif isinstance(owner, External):
            machine.set_external(f"{owner.name}.{name}", value)
        else:
            machine.lose(value)
