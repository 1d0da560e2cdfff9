"""Classes and decorators, and what the definition of a function or a dataclass says about its parameters."""

from __future__ import annotations

import ast
from contextlib import suppress
from typing import NamedTuple

from truedoc.evaluation.joining import alternatives, either
from truedoc.evaluation.machine import Machine, PathEnds
from truedoc.evaluation.values import ABSENT, UNKNOWN, Call, Class, External, Frame, Function, Instance, Record, Value
from truedoc.syntax.python.parameters import declared_parameters
from truedoc.syntax.python.trees import dotted_name, parse_expression, string_value, unparsed
from truedoc.text import Location
from truedoc.text.obstacles import placed

_MAX_WRAPPERS = 20
_LONGEST_QUOTE = 60
_BINDINGS = {
    "builtins.staticmethod": "staticmethod",
    "builtins.classmethod": "classmethod",
    "builtins.property": "property",
    "functools.cached_property": "property",
}


class Parameter(NamedTuple):
    """A function's parameter, or a dataclass's field."""

    name: str
    annotation: ast.expr | None
    default: Value
    """`ABSENT` where it has none."""
    frame: Frame
    location: Location


def define_class(machine: Machine, node: ast.ClassDef, frame: Frame) -> Class:
    bases = [machine.evaluate(base, frame) for base in node.bases]
    bases = [External(base.kind) if isinstance(base, Record) else base for base in bases]
    cls = Class(node, frame, [base if isinstance(base, (Class, External)) else UNKNOWN for base in bases])
    machine.spend(len(cls.lineage) ** 2)
    machine.execute(node.body, Frame(cls.attributes, frame.module, frame, machine.branch, owner=cls))
    if any(name.startswith("enum.") for name in cls.foreign_bases()):
        cls.members = []
        assigned = [each.targets[0] for each in node.body if isinstance(each, ast.Assign)]
        for name in (each.id for each in assigned if isinstance(each, ast.Name) and not each.id.startswith("_")):
            value = cls.attributes.get(name, UNKNOWN)
            cls.attributes[name] = Instance(cls, machine.branch, {"name": name, "value": value, "_value_": value})
            cls.members.append(cls.attributes[name])
    _announce(machine, cls)
    return cls


def _announce(machine: Machine, cls: Class) -> None:
    """Adds a new class to the `subclasses` of its bases, and calls `__init_subclass__` as Python does."""
    for base in cls.bases:
        if isinstance(base, Class):
            base.subclasses.append(cls)
    if isinstance(own := cls.attributes.get("__init_subclass__"), Function):
        own.binding = "classmethod"
    keywords = {each.arg: each.value for each in cls.node.keywords if each.arg}
    if metaclass := keywords.pop("metaclass", None):
        cls.is_open = not unparsed(metaclass).endswith("ABCMeta")
    if isinstance(hook := cls.lookup("__init_subclass__", after=cls), Function):
        given = {name: machine.evaluate(value, cls.frame) for name, value in keywords.items()}
        # A class is taken to pass its base's checks.
        with suppress(PathEnds):
            machine.call(hook, Call([cls], given, cls.frame.module, cls.node))


def decorate(machine: Machine, decorator: Value, call: Call) -> Value:
    """The result of applying a decorator. One that can't be followed is taken to leave its target as it is."""
    target = call.args[0]
    if isinstance(decorator, External) and decorator.name in _BINDINGS and isinstance(target, Function):
        target.binding = _BINDINGS[decorator.name]
        return target
    result = machine.call(decorator, call)
    if UNKNOWN not in alternatives(result):
        return result
    # Most decorators return something that acts like what they were given.
    if isinstance(target, Function):
        written = call.node.func if isinstance(call.node, ast.Call) else call.node
        obstacle = f"the decorator `{unparsed(written)[:_LONGEST_QUOTE]}` can't be followed"
        target.unknown_decorator = placed(obstacle, call.module.path, written.lineno)
    return either([target, *(option for option in alternatives(result) if option is not UNKNOWN)])


def unwrapped(function: Function) -> tuple[Function, str | None]:
    """The function whose signature `inspect` would show, and why that may not be so."""
    doubt = function.unknown_decorator
    for _ in range(_MAX_WRAPPERS):
        inner = function.attributes.get("__wrapped__")
        if "__signature__" in function.attributes or not isinstance(inner, (Function, type(None))):
            return function, "a decorator changes its signature"
        if inner is None:
            break
        function, doubt = inner, doubt or inner.unknown_decorator
    return function, doubt


def unquoted(machine: Machine, annotation: str, frame: Frame) -> Value:
    """The value of an annotation that is written as a string, such as `"list[Till]"`."""
    node = parse_expression(annotation)
    return machine.evaluate(node, frame) if node else UNKNOWN


def parameters(machine: Machine, function: Function) -> list[Parameter]:
    """The named parameters, without `*args` and `**kwargs`."""
    frame = function.frame
    return [
        Parameter(
            each.arg,
            each.annotation,
            machine.evaluate(default, frame) if default else ABSENT,
            frame,
            frame.module.locate(each),
        )
        for each, kind, default in declared_parameters(function.node.args)
        if not kind.startswith("var-")
    ]


def fields(cls: Class) -> list[Parameter]:
    """The fields of a dataclass or named tuple, inherited ones first. A default may be a `dataclasses.field`."""
    found: dict[str, Parameter] = {}
    for each in reversed(cls.readable_lineage):
        for node in each.node.body:
            match node:
                case ast.AnnAssign(ast.Name(name) as target, annotation) if "ClassVar" not in _head(annotation):
                    location = each.frame.module.locate(target)
                    found[name] = Parameter(name, annotation, each.lookup(name), each.frame, location)
    return list(found.values())


def _head(annotation: ast.expr) -> str:
    """What stands before any brackets: `typing.ClassVar` in `typing.ClassVar[int]`."""
    head = annotation.value if isinstance(annotation, ast.Subscript) else annotation
    return dotted_name(head) or (string_value(head) or "").partition("[")[0]
