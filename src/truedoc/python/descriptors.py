"""What reading a descriptor gives, where the overloads of its `__get__` tell the class from an instance."""

from __future__ import annotations

from truedoc.evidence.lookup import Found
from truedoc.python.attributes import attribute, inherited
from truedoc.python.classes import ancestors, flavour, machinery, readable_ancestors
from truedoc.python.facts.model import Function
from truedoc.python.generics import either, loosened
from truedoc.python.inference import assigned_value, returned
from truedoc.python.symbols import UNTYPED, Instance, PyClass, PyFunction, PyVariable, Symbol
from truedoc.queries.project import Project


def described(project: Project, owner: Symbol, name: str) -> Symbol:
    """What `owner.name` gives where it is a descriptor with an overloaded `__get__`. Otherwise `UNTYPED`."""
    getter = _getter(project, owner, name) if isinstance(owner, (PyClass, Instance)) else None
    if getter is None or not any(map(_is_for_class, getter.overloads)):
        return UNTYPED
    fitting = [each for each in getter.overloads if _is_for_class(each) == isinstance(owner, PyClass)]
    return loosened(either(returned(project, getter, overload=each) for each in fitting))


def _getter(project: Project, owner: PyClass | Instance, name: str) -> PyFunction | None:
    """The `__get__` method of the descriptor that the owner's class assigns to this name."""
    answer = attribute(project, owner, name)
    variable = answer.value if isinstance(answer, Found) else None
    if not isinstance(variable, PyVariable) or variable.owner is None or name not in variable.owner.facts.members:
        return None
    descriptor = assigned_value(project, variable)
    if not isinstance(descriptor, Instance) or not inherited(project, ancestors(project, descriptor.cls), "__get__"):
        return None
    # A metaclass or a decorator may put something else in its place.
    classes = readable_ancestors(project, variable.owner)
    if flavour(project, variable.owner) != "plain" or any(machinery(project, each).adds_attributes for each in classes):
        return None
    method = attribute(project, descriptor, "__get__")
    return method.value if isinstance(method, Found) and isinstance(method.value, PyFunction) else None


def _is_for_class(overload: Function) -> bool:
    """Whether it is like `__get__(self, instance: None, owner)`."""
    return len(overload.parameters) > 1 and overload.parameters[1].annotation == "None"
