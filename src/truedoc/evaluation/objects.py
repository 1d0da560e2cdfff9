"""Attributes and calls."""

from __future__ import annotations

import ast
from functools import partial

from truedoc.evaluation import containers, declarations, operators, signatures
from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.joining import either, identity_of
from truedoc.evaluation.machine import Machine, PathEnds
from truedoc.evaluation.special_attributes import special_attribute
from truedoc.evaluation.values import (
    ABSENT,
    UNKNOWN,
    Bound,
    Builtin,
    Call,
    Class,
    Either,
    External,
    Frame,
    Function,
    Instance,
    Lazy,
    Map,
    Module,
    Record,
    Seq,
    Super,
    Value,
    force,
)
from truedoc.syntax.python.standard_names import STANDARD_MODULES

TOO_DEEP = "it is passed through too many calls"
_MAX_DOTTED_NAME = 200
_STEPS_PER_CALL = 8


def attribute(machine: Machine, owner: Value, name: str) -> Value:
    """The value of `owner.name`. It is `ABSENT` only where the owner surely lacks it."""
    if isinstance(owner, External):
        dotted = f"{owner.name}.{name}"
        return machine.external(dotted) if len(dotted) < _MAX_DOTTED_NAME else UNKNOWN
    if name.startswith("__") and (special := special_attribute(machine, owner, name)) is not ABSENT:
        return special
    if isinstance(owner, Bound) and isinstance(owner.function, Function):
        return owner.function if name == "__func__" else attribute(machine, owner.function, name)
    if isinstance(owner, Module):
        return machine.module_attribute(owner, name)
    if isinstance(owner, Instance):
        return _of_instance(machine, owner, name)
    if isinstance(owner, Class):
        found = owner.node.name if name == "__name__" else owner.lookup(name)
        return _inherited(machine, owner, name) if found is ABSENT else _bound(machine, found, None, owner)
    if isinstance(owner, Super):
        return _of_super(machine, owner, name)
    if isinstance(owner, Function):
        return force(owner.attributes.get(name, UNKNOWN))
    if isinstance(owner, Either):
        found = [attribute(machine, option, name) for option in owner.options if option is not None]
        return either([UNKNOWN if each is ABSENT else each for each in found])
    return _of_data(machine, owner, name)


def _of_data(machine: Machine, owner: Value, name: str) -> Value:
    if isinstance(owner, str):
        return Builtin(partial(operators.string_method, machine, owner, name))
    if isinstance(owner, Seq):
        return Builtin(partial(containers.seq_method, machine, owner, name))
    if isinstance(owner, Map):
        return Builtin(partial(containers.map_method, machine, owner, name))
    return owner.attribute(name) if isinstance(owner, Emulated) else UNKNOWN


def _of_instance(machine: Machine, owner: Instance, name: str) -> Value:
    if name in owner.attributes:
        return force(owner.attributes[name])
    cls = owner.cls
    if cls and (found := cls if name == "__class__" else cls.lookup(name)) is not ABSENT:
        return _bound(machine, found, owner, cls)
    if owner.native:
        return owner.native.attribute(owner, name)
    if cls and (cls.foreign_bases() or cls.lookup("__getattr__") is not ABSENT):
        return Bound(UNKNOWN, owner)
    return UNKNOWN


def _of_super(machine: Machine, owner: Super, name: str) -> Value:
    receiver = owner.receiver
    cls = receiver.cls if isinstance(receiver, Instance) else receiver
    if not isinstance(cls, Class):
        return UNKNOWN
    if (found := cls.lookup(name, owner.after)) is not ABSENT:
        return _bound(machine, found, receiver if receiver is not cls else None, cls)
    if isinstance(receiver, Instance) and name == "__init__":
        return Builtin(partial(_initialise_foreign, machine, receiver))
    if name == "__init_subclass__" and not cls.foreign_bases():
        return Builtin(lambda call: None)
    if isinstance(receiver, Instance) and receiver.native:
        return receiver.native.attribute(receiver, name)
    return Bound(UNKNOWN, receiver)


def _inherited(machine: Machine, cls: Class, name: str) -> Value:
    if name == "__members__" and cls.members is not None:
        return Map({member.attributes["name"]: member for member in cls.members}, machine.branch)
    return UNKNOWN


def _bound(machine: Machine, found: Value, instance: Instance | None, cls: Class) -> Value:
    """A class's attribute as an instance or the class gives it: a method is bound, and a property is called."""
    if isinstance(found, Either):
        return either([_bound(machine, option, instance, cls) for option in found.options])
    if not isinstance(found, Function) or found.binding == "staticmethod":
        return found
    if found.binding == "classmethod":
        return Bound(found, cls)
    if instance and found.binding == "property":
        return call(machine, found, Call([instance], {}, found.frame.module, found.node))
    return Bound(found, instance) if instance else found


def call(machine: Machine, callee: Value, given: Call) -> Value:
    if isinstance(callee, Builtin):
        return callee.run(given)
    if isinstance(callee, Function):
        return machine.call_function(callee, given)
    if isinstance(callee, Bound):
        return call(machine, callee.function, given._replace(args=[callee.receiver, *given.args]))
    if isinstance(callee, Class):
        return _instantiate(machine, callee, given)
    if isinstance(callee, Instance):
        return call(machine, _of_instance(machine, callee, "__call__"), given)
    if isinstance(callee, External) and (stand_in := machine.stand_in(callee.name)):
        return stand_in(given)
    # Many libraries keep their own copy of this function.
    if isinstance(callee, External) and callee.name.endswith("getfullargspec"):
        return signatures.full_argument_spec(machine, given)
    if isinstance(callee, Either):
        results = []
        for option in callee.options:
            with machine.perhaps():
                results.append(call(machine, option, given))
        if not results:
            raise PathEnds
        return either(results)
    return machine.call_unknown(given)


def call_function(machine: Machine, function: Function, given: Call) -> Value:
    """What a function whose source is read may return."""
    identity = function.node, *given.keywords, *map(identity_of, given.values)
    if function.results is None or UNKNOWN in given.values:
        return _run(machine, function, given, identity)
    if identity not in function.results:
        function.results[identity] = given, _run(machine, function, given, identity)
    return function.results[identity][1]


def _run(machine: Machine, function: Function, given: Call, identity: tuple[object, ...]) -> Value:
    # Recursion over unknown data comes back to the same arguments, and would go on along every branch.
    if machine.is_too_deep(function) or (identity in machine.open_calls and UNKNOWN in given.values):
        return machine.escape(given.values, TOO_DEEP)
    node, module = function.node, function.frame.module
    frame = Frame(_arguments(machine, function, given), module, function.frame, machine.branch, function)
    outer = machine.branch
    machine.spend(_STEPS_PER_CALL)
    machine.stack.append(node)
    machine.open_calls.append(identity)
    try:
        if isinstance(node, ast.Lambda):
            return machine.evaluate(node.body, frame)
        if machine.execute(node.body, frame) != "return":
            frame.returned.append(None)
    except PathEnds:
        # Another path through the function may have returned.
        if not frame.returned:
            raise
    finally:
        machine.branch = outer
        machine.stack.pop()
        machine.open_calls.pop()
    return frame.yielded or either(frame.returned)


def _arguments(machine: Machine, function: Function, given: Call) -> dict[str, Value]:
    """The value of each of the function's parameters in this call."""
    args = function.node.args
    positional = [each.arg for each in args.posonlyargs + args.args]
    named = [*positional, *(each.arg for each in args.kwonlyargs)]
    is_whole = not given.is_partial
    names = dict(zip(positional, given.args, strict=False))
    names |= {name: value for name, value in given.keywords.items() if name in named}
    defaults = [*[None] * (len(positional) - len(args.defaults)), *args.defaults, *args.kw_defaults]
    for name, default in zip(named, defaults, strict=True):
        if name not in names:
            names[name] = Lazy(partial(machine.evaluate, default, function.frame)) if default and is_whole else UNKNOWN
    if args.vararg:
        names[args.vararg.arg] = Seq(given.args[len(positional) :], machine.branch, is_whole, is_whole, is_tuple=True)
    if args.kwarg:
        others = {name: value for name, value in given.keywords.items() if name not in named}
        names[args.kwarg.arg] = Map(others, machine.branch, is_whole, is_whole)
    return names


def _instantiate(machine: Machine, cls: Class, given: Call) -> Value:
    if cls.members is not None or cls.lookup("__new__") is not ABSENT:
        return machine.escape(given.values, f"it is passed to `{cls.node.name}`, which can't be followed")
    instance = Instance(cls, machine.branch)
    if (initialiser := cls.lookup("__init__")) is not ABSENT:
        call(machine, Bound(initialiser, instance), given)
    elif cls.is_dataclass or "typing.NamedTuple" in cls.foreign_bases():
        for position, field in enumerate(declarations.fields(cls)):
            default = field.default
            if isinstance(default, Record) and default.kind == "dataclasses.field":
                factory = default.call.get("default_factory")
                default = call(machine, factory, given.given()) if factory else default.call.get("default")
            instance.attributes[field.name] = given.get(field.name, position, UNKNOWN if default is ABSENT else default)
        if (finish := cls.lookup("__post_init__")) is not ABSENT:
            call(machine, finish, given.given(instance))
    else:
        _initialise_foreign(machine, instance, given)
    return instance


def _initialise_foreign(machine: Machine, instance: Instance, given: Call) -> None:
    """Runs what stands in for the `__init__` of a base whose source isn't read."""
    bases = instance.cls.foreign_bases() if instance.cls else []
    known = [initialiser for base in bases if (initialiser := machine.initialiser(base))]
    if known:
        known[0](instance, given)
    if len(bases) > len(known):
        name = next(base for base in bases if not machine.initialiser(base))
        is_third_party = name and name.partition(".")[0] not in STANDARD_MODULES
        why = "is outside the repository" if is_third_party else "can't be followed"
        machine.escape([instance, *given.values], f"its base class `{name}` {why}" if name else f"a base class {why}")
