"""Stand-ins for the functions that tell code about the parameters of its functions and the fields of its classes."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import partial

from truedoc.evaluation import declarations
from truedoc.evaluation.machine import Machine
from truedoc.evaluation.rows import Row
from truedoc.evaluation.values import (
    ABSENT,
    SCALARS,
    UNKNOWN,
    Bound,
    Call,
    Class,
    External,
    Frame,
    Function,
    Instance,
    Lazy,
    Map,
    Record,
    Sentinel,
    Value,
    force,
)
from truedoc.syntax.python.parameters import ParameterKind, declared_parameters
from truedoc.syntax.python.trees import unparsed

_STEPS_PER_FIELD = 8
_EMPTY, _MISSING = Sentinel("empty"), Sentinel("MISSING")
_KINDS: dict[ParameterKind, Sentinel] = {
    "positional-only": Sentinel("POSITIONAL_ONLY"),
    "positional": Sentinel("POSITIONAL_OR_KEYWORD"),
    "var-positional": Sentinel("VAR_POSITIONAL"),
    "keyword-only": Sentinel("KEYWORD_ONLY"),
    "var-keyword": Sentinel("VAR_KEYWORD"),
}
_OF_PARAMETER = {each.name: each for each in (_EMPTY, *_KINDS.values())}

CONSTANTS: dict[str, Value] = {
    **{f"inspect.Parameter.{name}": each for name, each in _OF_PARAMETER.items()},
    "inspect.Signature.empty": _EMPTY,
    "inspect._empty": _EMPTY,
    "dataclasses.MISSING": _MISSING,
}


def _annotation(machine: Machine, node: ast.expr | None, frame: Frame, *, is_resolved: bool = False) -> Value:
    """An annotation as Python keeps it, which may be as text, or else as `get_type_hints` resolves it."""
    if node is None:
        return _EMPTY
    if not is_resolved and "from __future__ import annotations" in frame.module.text:
        return unparsed(node)
    value = machine.evaluate(node, frame)
    return declarations.unquoted(machine, value, frame) if is_resolved and isinstance(value, str) else value


def _function_of(target: Value) -> tuple[Function | None, int]:
    """The function whose parameters a callable has, and how many of them are bound already."""
    if isinstance(target, Class) and target.lookup("__new__") is ABSENT:
        target = Bound(target.lookup("__init__"), UNKNOWN)
    function = target.function if isinstance(target, Bound) else target
    return function if isinstance(function, Function) else None, 1 if isinstance(target, Bound) else 0


def _signature(machine: Machine, call: Call) -> Value:
    function, bound = _function_of(call.get("obj", 0))
    if function is None or "follow_wrapped" in call.keywords:
        return UNKNOWN
    function, doubt = declarations.unwrapped(function)
    if doubt:
        return UNKNOWN
    parameters = {}
    for node, kind, default in declared_parameters(function.node.args)[bound:]:
        machine.spend()
        attributes = {
            "name": node.arg,
            "kind": _KINDS[kind],
            "default": Lazy(partial(machine.evaluate, default, function.frame)) if default else _EMPTY,
            "annotation": Lazy(partial(_annotation, machine, node.annotation, function.frame)),
        }
        parameters[node.arg] = Instance(None, machine.branch, attributes | _OF_PARAMETER)
    return Instance(None, machine.branch, {"parameters": Map(parameters, machine.branch), "empty": _EMPTY})


def full_argument_spec(machine: Machine, call: Call) -> Value:
    """Stands in for `inspect.getfullargspec`, which neither looks through wrappers nor leaves out `self`."""
    function, _ = _function_of(call.get("func", 0))
    if function is None or function.unknown_decorator or "__signature__" in function.attributes:
        return UNKNOWN
    args, frame = function.node.args, function.frame

    def defaults() -> Value:
        return machine.seq([machine.evaluate(each, frame) for each in args.defaults], is_tuple=True)

    def keyword_defaults() -> Value:
        pairs = zip(args.kwonlyargs, args.kw_defaults, strict=True)
        return Map({each.arg: machine.evaluate(default, frame) for each, default in pairs if default}, machine.branch)

    items = {
        "args": machine.seq(each.arg for each in args.posonlyargs + args.args),
        "varargs": args.vararg and args.vararg.arg,
        "varkw": args.kwarg and args.kwarg.arg,
        "defaults": Lazy(defaults) if args.defaults else None,
        "kwonlyargs": machine.seq(each.arg for each in args.kwonlyargs),
        "kwonlydefaults": Lazy(keyword_defaults) if any(args.kw_defaults) else None,
        "annotations": hints_of(machine, function),
    }
    return Row(machine, items)


def hints_of(machine: Machine, owner: Function | Class, *, is_resolved: bool = False) -> Map:
    """What `__annotations__` holds, or with `is_resolved` what `get_type_hints` gives, inherited ones too."""
    written: dict[str, tuple[ast.expr | None, Frame]] = {}
    if isinstance(owner, Function):
        written |= {each.arg: (each.annotation, owner.frame) for each, _, _ in declared_parameters(owner.node.args)}
        written["return"] = getattr(owner.node, "returns", None), owner.frame
    else:
        classes = owner.readable_lineage[::-1] if is_resolved else [owner]
        for cls in classes:
            for node in cls.node.body:
                if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
                    written[node.target.id] = node.annotation, cls.frame
    machine.spend(len(written))
    entries = {
        name: Lazy(partial(_annotation, machine, annotation, frame, is_resolved=is_resolved))
        for name, (annotation, frame) in written.items()
        if annotation
    }
    is_whole = not (is_resolved and isinstance(owner, Class) and owner.foreign_bases())
    return Map(entries, machine.branch, is_whole, is_whole)


def _type_hints(machine: Machine, call: Call) -> Value:
    target = call.get("obj", 0)
    target = target.function if isinstance(target, Bound) else target
    if isinstance(target, Function):
        target = declarations.unwrapped(target)[0]
    return hints_of(machine, target, is_resolved=True) if isinstance(target, (Function, Class)) else UNKNOWN


def _origin(machine: Machine, call: Call) -> Value:
    hint = call.get("tp", 0)
    if isinstance(hint, Record) and hint.kind.startswith("builtins."):
        return External(hint.kind)
    is_plain = isinstance(hint, SCALARS) or (isinstance(hint, External) and hint.name.startswith("builtins."))
    return None if is_plain else UNKNOWN


def _type_arguments(machine: Machine, call: Call) -> Value:
    hint = call.get("tp", 0)
    is_as_written = isinstance(hint, Record) and hint.kind.startswith(("builtins.", "typing.Literal", "typing.List"))
    if is_as_written and not any(isinstance(each, Record) for each in hint.call.args):
        return machine.seq(hint.call.args, is_tuple=True)
    return UNKNOWN


def _dataclass_of(value: Value) -> Class | None:
    cls = value.cls if isinstance(value, Instance) else value
    return cls if isinstance(cls, Class) and cls.has_dataclass_fields else None


def _is_dataclass(machine: Machine, call: Call) -> Value:
    value = call.get("obj", 0)
    if _dataclass_of(value):
        return True
    is_plain_class = isinstance(value, Class) and not value.is_open and not value.foreign_bases()
    is_built_in = isinstance(value, External) and value.name.startswith("builtins.")
    return False if is_plain_class or is_built_in or isinstance(value, SCALARS) else UNKNOWN


def field_objects(machine: Machine, owner: Value) -> Value:
    """What `__dataclass_fields__` holds."""
    cls = _dataclass_of(owner)
    if cls is None:
        return UNKNOWN
    is_whole = not cls.foreign_bases()
    entries = {each.name: _field_object(machine, each) for each in declarations.fields(cls) if each.name != "_"}
    return Map(entries, machine.branch, is_whole, is_whole)


def _field_object(machine: Machine, field: declarations.Parameter) -> Instance:
    machine.spend(_STEPS_PER_FIELD)
    found = {"default": _MISSING, "default_factory": _MISSING, "init": True, "metadata": Map({}, machine.branch)}
    if isinstance(field.default, Record) and field.default.kind == "dataclasses.field":
        found = {name: field.default.call.get(name, default=usual) for name, usual in found.items()}
    elif field.default is UNKNOWN:
        # It may be a `field(...)` that a helper made.
        found = {}
    elif field.default is not ABSENT:
        found["default"] = field.default
    hint = Lazy(partial(_annotation, machine, field.annotation, field.frame))
    return Instance(None, machine.branch, {"name": field.name, "type": hint, **found})


def _fields(machine: Machine, call: Call) -> Value:
    found = field_objects(machine, call.get("class_or_instance", 0))
    return machine.seq(found.entries.values(), found, is_tuple=True) if isinstance(found, Map) else UNKNOWN


def _as_dict(machine: Machine, call: Call) -> Value:
    owner = call.get("obj", 0)
    found = field_objects(machine, owner)
    if not isinstance(owner, Instance) or not isinstance(found, Map):
        return machine.call_unknown(call)
    values = {name: force(owner.attributes.get(name, UNKNOWN)) for name in found.entries}
    # A dataclass inside it becomes a dict too.
    found.entries = {name: UNKNOWN if isinstance(value, Instance) else value for name, value in values.items()}
    return found


STAND_INS: dict[str, Callable[[Machine, Call], Value]] = {
    "dataclasses.asdict": _as_dict,
    "dataclasses.fields": _fields,
    "dataclasses.is_dataclass": _is_dataclass,
    "inspect.getfullargspec": full_argument_spec,
    "inspect.signature": _signature,
    "typing.get_args": _type_arguments,
    "typing.get_origin": _origin,
    "typing.get_type_hints": _type_hints,
}
