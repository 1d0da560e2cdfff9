"""What a call in a function's body calls, as far as no subclass or caller can put something else in its place."""

from __future__ import annotations

import dataclasses
from typing import NamedTuple

from truedoc.evidence.lookup import Found
from truedoc.python.attributes import attribute, inherited
from truedoc.python.classes import Ancestor, ancestors, untraced_base
from truedoc.python.inference import evaluate, value_of
from truedoc.python.survey import subclasses
from truedoc.python.symbols import UNTYPED, Instance, Opaque, PyClass, PyFunction, PyVariable, Symbol
from truedoc.queries.project import Project
from truedoc.syntax.python.standard_names import RECEIVERS


class InheritedInitialiser(NamedTuple):
    """What `super().__init__` is, for an instance of `cls`: the first constructor along `order`."""

    cls: PyClass
    order: tuple[Ancestor, ...]


Target = Symbol | InheritedInitialiser


def instance_of(function: PyFunction) -> Instance | None:
    """What `self` is in a method."""
    receiver = function.receiver or function.owner
    return Instance(receiver) if isinstance(receiver, PyClass) else receiver


def target_of(project: Project, function: PyFunction, callee: str) -> Target:
    """What `super().send`, `self.send` or a name of the module means in the function. `Opaque` where it isn't known."""
    first, *path = callee.split(".")
    this = instance_of(function) if function.owner else None
    if this and function.owner and first == "super()" and function.owner in (order := ancestors(project, this.cls)):
        return _inherited(project, this.cls, order[order.index(function.owner) + 1 :], path[0])
    if this and first in RECEIVERS:
        return _of_receiver(project, this.cls if first == "cls" else this, path)
    if callee == "..." or any(each.name == first for each in function.facts.parameters):
        return Opaque("the callee is a local variable")
    return _unless_overridden(project, evaluate(project, function.module, callee))


def _of_receiver(project: Project, target: Symbol, path: list[str]) -> Symbol:
    """What a chain of attributes on `self` or `cls` calls. `Opaque` where a subclass or a caller may replace it."""
    for name in path:
        answer = attribute(project, value_of(project, target), name)
        target = answer.value if isinstance(answer, Found) else UNTYPED
    if isinstance(target, PyFunction) and target.facts.is_placeholder:
        return Opaque("a subclass supplies the callee")
    value = value_of(project, target)
    if (isinstance(target, PyVariable) or value != target) and not isinstance(value, Instance):
        return Opaque(f"`{path[-1]}` may hold another callee")
    return _unless_overridden(project, value)


def _unless_overridden(project: Project, target: Symbol) -> Symbol:
    receiver = target.receiver if isinstance(target, PyFunction) else target
    if isinstance(receiver, Instance) and not receiver.is_exact and subclasses(project, receiver.cls) != ():
        return Opaque("a subclass may take other arguments")
    return target


def _inherited(project: Project, cls: PyClass, order: tuple[Ancestor, ...], name: str) -> Target:
    if name == "__init__":
        return InheritedInitialiser(cls, order)
    found = inherited(project, order, name)
    if found and isinstance(method := found[1], PyFunction) and not untraced_base(project, cls) and name != "__new__":
        return dataclasses.replace(method, receiver=Instance(cls))
    return Opaque(f"the inherited `{name}` isn't known")
