"""Attributes and calls."""

from __future__ import annotations

import ast
from functools import partial

from truedoc.evaluation import containers, operators
from truedoc.evaluation import declarations as definitions
from truedoc.evaluation.machine import Machine, PathEnds
from truedoc.evaluation.values import (
    ABSENT,
    ARGUMENT,
    UNKNOWN,
    Argv,
    Bound,
    Builtin,
    Call,
    Class,
    Either,
    External,
    Function,
    Instance,
    Lazy,
    Map,
    Module,
    Record,
    Seq,
    Super,
    Value,
    Variables,
    alternatives,
    either,
    force,
    plain,
)

_MAX_CALL_DEPTH = 24
_MAX_DETOURS = 3
_CONSTANTS: dict[str, Value] = {
    "sys.argv": Argv(),
    "typing.TYPE_CHECKING": False,
    "argparse.SUPPRESS": "==SUPPRESS==",
    "argparse.OPTIONAL": "?",
    "argparse.ZERO_OR_MORE": "*",
    "argparse.ONE_OR_MORE": "+",
    "argparse.REMAINDER": "...",
    "argparse.PARSER": "A...",
}


def attribute(machine: Machine, owner: Value, name: str) -> Value:
    """`ABSENT` only where the owner surely lacks it."""
    if isinstance(owner, External):
        dotted = f"{owner.name}.{name}"
        return _CONSTANTS.get(dotted, External(dotted)) if len(dotted) < 200 else UNKNOWN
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
        return owner.attributes.get(name, ABSENT if name == "__click_params__" else UNKNOWN)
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
    if isinstance(owner, Argv):
        return Builtin(partial(containers.argv_method, machine, owner, name))
    if owner is ARGUMENT:
        return Builtin(partial(_argument_method, machine, name))
    return UNKNOWN


def _argument_method(machine: Machine, name: str, call: Call) -> Value:
    if name == "startswith":
        prefixes = plain(call.get("", 0))
        machine.intercepted.update(map(str, prefixes) if isinstance(prefixes, tuple) else [str(prefixes)])
    return ARGUMENT if name in ("lower", "strip") else UNKNOWN


def _of_instance(machine: Machine, owner: Instance, name: str) -> Value:
    if name in owner.attributes:
        return force(owner.attributes[name])
    cls = owner.cls
    if cls and (found := cls if name == "__class__" else cls.lookup(name)) is not ABSENT:
        return _bound(machine, found, owner, cls)
    if owner.native:
        return owner.native.attribute(machine, owner, name)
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
    if isinstance(receiver, Instance) and receiver.native:
        return receiver.native.attribute(machine, receiver, name)
    return Bound(UNKNOWN, receiver)


def _inherited(machine: Machine, cls: Class, name: str) -> Value:
    if name == "__members__" and cls.members is not None:
        return Map({member.attributes["name"]: member for member in cls.members}, machine.branch)
    return UNKNOWN


def _bound(machine: Machine, found: Value, instance: Instance | None, cls: Class) -> Value:
    if isinstance(found, Either):
        return either([_bound(machine, option, instance, cls) for option in found.options])
    if not isinstance(found, Function) or found.binding == "staticmethod":
        return found
    if found.binding == "classmethod":
        return Bound(found, cls)
    if instance and found.binding == "property":
        return call(machine, found, Call([instance], {}, found.scope.module, found.node))
    return Bound(found, instance) if instance else found


def call(machine: Machine, callee: Value, given: Call) -> Value:
    if isinstance(callee, Builtin):
        return callee.run(given)
    if isinstance(callee, Function):
        return _call_function(machine, callee, given)
    if isinstance(callee, Bound):
        return call(machine, callee.function, given._replace(args=[callee.receiver, *given.args]))
    if isinstance(callee, Class):
        return _instantiate(machine, callee, given)
    if isinstance(callee, Instance):
        return call(machine, _of_instance(machine, callee, "__call__"), given)
    if isinstance(callee, External) and (stand_in := machine.library(callee.name)):
        return stand_in(machine, given)
    if isinstance(callee, Either):
        results = []
        for option in callee.options:
            with machine.perhaps():
                results.append(call(machine, option, given))
        if not results:
            raise PathEnds
        return either(results)
    written = given.node.func if isinstance(given.node, ast.Call) else given.node
    name = getattr(written, "attr", None) or getattr(written, "id", "a function")
    return machine.escape(given.values, f"it is passed to `{name}`, which can't be followed")


def _call_function(machine: Machine, function: Function, given: Call) -> Value:
    node, module = function.node, function.scope.module
    is_detour = not module.is_about_commands and not any(map(_holds_parser, given.values))
    is_too_deep = len(machine.stack) >= _MAX_CALL_DEPTH or (is_detour and machine.detours >= _MAX_DETOURS)
    if is_too_deep or (is_detour and node in machine.stack) or machine.stack.count(node) > 6:
        return machine.escape(given.values, "it is passed through too many calls")
    # The first step aside is always taken: a thin `main` may lead to the parser.
    # A function that has led to no parser once will hardly do so the next time.
    if ((is_detour and machine.detours) or node in machine.entered) and machine.passes_over():
        return machine.escape(given.values, "it is passed through too many calls")
    machine.entered.add(node)
    scope = Variables(_arguments(machine, function, given), module, function.scope, machine.branch, function)
    outer = machine.branch
    machine.spend(8)
    machine.stack.append(node)
    machine.detours += is_detour
    try:
        if isinstance(node, ast.Lambda):
            return machine.evaluate(node.body, scope)
        if machine.execute(node.body, scope) != "return":
            scope.returned.append(None)
    except PathEnds:
        # Another path through the function may have returned.
        if not scope.returned:
            raise
    finally:
        machine.branch = outer
        machine.stack.pop()
        machine.detours -= is_detour
    return scope.yielded or either(scope.returned)


def _holds_parser(value: Value) -> bool:
    return any(
        isinstance(each, (Function, Argv))
        or (isinstance(each, Instance) and (each.native or any(map(_is_native, each.attributes.values()))))
        for each in alternatives(value)
    )


def _is_native(value: Value) -> bool:
    return isinstance(value, Instance) and value.native is not None


def _arguments(machine: Machine, function: Function, given: Call) -> dict[str, Value]:
    args = function.node.args
    positional = [each.arg for each in args.posonlyargs + args.args]
    named = [*positional, *(each.arg for each in args.kwonlyargs)]
    names = dict(zip(positional, given.args, strict=False))
    names |= {name: value for name, value in given.keywords.items() if name in named}
    defaults = [*[None] * (len(positional) - len(args.defaults)), *args.defaults, *args.kw_defaults]
    for name, default in zip(named, defaults, strict=True):
        if name not in names:
            is_known = default and not given.is_partial
            names[name] = Lazy(partial(machine.evaluate, default, function.scope)) if default and is_known else UNKNOWN
    is_whole = not given.is_partial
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
        for position, field in enumerate(definitions.fields(cls)):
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
    bases = instance.cls.foreign_bases() if instance.cls else []
    known = [initialiser for base in bases if (initialiser := machine.initialiser(base))]
    if known:
        known[0](machine, instance, given)
    if len(bases) > len(known):
        machine.escape([instance, *given.values], "it has a base class that can't be followed")
