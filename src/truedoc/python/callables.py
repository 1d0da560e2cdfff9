"""The signature that a call really meets: through constructors, inheritance, overloads and forwarded `**kwargs`.

A function may forward its `**kwargs` to a class, whose constructor is a function again. `depth` counts those steps.
"""

from __future__ import annotations

import dataclasses

from truedoc.evidence.lookup import Found, Unknown
from truedoc.python.attributes import attribute, inherited
from truedoc.python.binding import Signature, Signatures, Slot
from truedoc.python.class_fields import fields
from truedoc.python.classes import (
    SPECIAL_BASES,
    Ancestor,
    ancestors,
    field_decorator,
    flavour,
    is_pydantic_base,
    machinery,
    transform_of,
    untraced,
)
from truedoc.python.decorators import decoration
from truedoc.python.facts.model import Forward, Function
from truedoc.python.generated_constructors import constructor_of_fields, constructor_of_model, untraced_base
from truedoc.python.inference import evaluate, value_of
from truedoc.python.names import own_member
from truedoc.python.slots import field_slots, optional, parameter_slots, with_mangled_name, without_receiver
from truedoc.python.survey import subclasses
from truedoc.python.symbols import UNTYPED, Instance, Opaque, PyClass, PyFunction, Symbol, library_name
from truedoc.python.type_hints import alternatives
from truedoc.queries.project import Project, query
from truedoc.syntax.python.trees import parse_expression
from truedoc.text.regex import regex

_DEEPEST_FORWARD = 8
_SUPER_CALL = regex(r"super\([\w, .]*\)\.(\w+)")
_NO_CONSTRUCTOR = frozenset({"abc", "typing", "collections.abc", "contextlib", "numbers"})


@query
def signatures(project: Project, callee: Symbol) -> Signatures:
    """How a symbol can be called: one signature, or one for each overload where no implementation says more."""
    return _signatures(project, callee, 0)


def _signatures(project: Project, callee: Symbol, depth: int) -> Signatures:
    if depth > _DEEPEST_FORWARD:
        return Unknown("its arguments are passed on too many times")
    match callee := value_of(project, callee):
        case PyFunction():
            return _of_function(project, callee, depth)
        case PyClass():
            return _of_class(project, callee, depth)
        case Instance() if isinstance(method := attribute(project, callee, "__call__"), Found):
            return _signatures(project, method.value, depth + 1)
        case Opaque():
            return Unknown(callee.reason)
    return Unknown("its signature isn't known")


def _of_function(project: Project, function: PyFunction, depth: int) -> Signatures:
    decorated = decoration(project, function)
    if decorated.obscured_by:
        return Unknown(f"`@{decorated.obscured_by}` may change the signature of `{function.qualname}`")
    is_bound = decorated.kind == "classmethod" or (
        decorated.kind == "method" and isinstance(function.receiver, Instance)
    )
    variants = function.overloads if _only_overloads_tell(function) else (function.facts,)
    return Found(tuple(_of_definition(project, function, each, depth, is_bound=is_bound) for each in variants))


def _only_overloads_tell(function: PyFunction) -> bool:
    """Whether it has overloads, and either no implementation or one that takes only `*args` and `**kwargs`."""
    if not function.overloads:
        return False
    parameters = function.facts.parameters[1:] if function.owner else function.facts.parameters
    return function.facts in function.overloads or all(each.kind.startswith("var-") for each in parameters)


def _of_definition(project: Project, function: PyFunction, facts: Function, depth: int, *, is_bound: bool) -> Signature:
    slots = parameter_slots(facts.parameters, function.module)
    if function.owner:
        slots = [with_mangled_name(slot, function.owner.facts.name) for slot in slots]
    if is_bound:
        slots = without_receiver(slots)
    if not facts.kwargs:
        return Signature(function.qualname, tuple(slots), facts.location)
    *own, catch_all = slots
    declared = _unpacked_slots(project, function, catch_all.annotation or "")
    forwarded = _forwarded_slots(project, function, facts, depth)
    # Python doesn't hold a call to a typed dict, so its keys are all only where the body hands nothing on.
    is_handed_on = facts.kwargs.escapes or bool(facts.kwargs.forwards)
    is_known = forwarded is not None or (declared is not None and not is_handed_on)
    # Of two keywords with one name, the first counts. The name of `*args` is no keyword.
    named = {slot.name for slot in own if slot.kind != "var-positional"}
    extra = {slot.name: slot for slot in reversed([*(declared or ()), *(forwarded or ())]) if slot.name not in named}
    slots = [*own, *reversed(extra.values()), *([] if is_known else [catch_all])]
    open_to = f"its `**{catch_all.name}` may take more than could be traced" if is_known else None
    return Signature(function.qualname, tuple(slots), facts.location, open_to=open_to)


def _forwarded_slots(project: Project, function: PyFunction, facts: Function, depth: int) -> list[Slot] | None:
    """The keywords that the body takes from `**kwargs` or hands to a known callee; None where it may take any."""
    use, parameter = facts.kwargs, facts.parameters[-1]
    if use is None or use.escapes or not use.forwards:
        return None
    slots = [Slot(key, "keyword-only", parameter.location, module=function.module) for key in use.keys]
    for forward in use.forwards:
        found = _forward_target(project, function, facts, forward, depth + 1)
        if isinstance(found, Unknown):
            return None
        for signature in found.value:
            if signature.takes("var-keyword") or signature.drops_unknown:
                return None
            passed = {*forward.keywords, *(slot.name for slot in signature.by_position[: forward.positional])}
            slots += [
                slot._replace(kind="keyword-only", is_required=False)
                for slot in signature.slots
                if slot.kind in ("positional", "keyword-only") and slot.name not in passed
            ]
    return slots


def _unpacked_slots(project: Project, function: PyFunction, annotation: str) -> list[Slot] | None:
    """The keys of the typed dict in `**kwargs: Unpack[Options]`; None where they aren't all known."""
    if "Unpack[" not in annotation:
        return None
    unpack = alternatives(project, function.module, function.owner, parse_expression(annotation))[0]
    inner = alternatives(project, unpack.module, None, unpack.arguments[0])[0].head if unpack.arguments else None
    if not isinstance(inner, PyClass) or flavour(project, inner) != "typeddict" or untraced_base(project, inner):
        return None
    # An empty typed dict is how a library keeps old keywords working while hiding them from type checkers.
    return optional(field_slots(fields(project, inner))) or None


def _forward_target(
    project: Project, function: PyFunction, facts: Function, forward: Forward, depth: int
) -> Signatures:
    """The signatures of what `**kwargs` is handed to: `super().send`, `self.send` or a name of the module."""
    receiver, owner = function.receiver, function.owner
    cls = receiver.cls if isinstance(receiver, Instance) else receiver or owner
    first, *path = forward.callee.split(".")
    if cls and owner and (called := _SUPER_CALL.fullmatch(forward.callee)) and owner in ancestors(project, cls):
        order = ancestors(project, cls)
        return _inherited_method(project, cls, order[order.index(owner) + 1 :], called[1], depth)
    if cls and owner and first in ("self", "cls") and first not in facts.locals:
        instance = receiver if isinstance(receiver, Instance) else Instance(cls)
        target: Symbol = cls if first == "cls" else instance
        for name in path:
            answer = attribute(project, value_of(project, target), name)
            target = answer.value if isinstance(answer, Found) else UNTYPED
        is_placeholder = isinstance(target, PyFunction) and target.facts.is_placeholder
        return Unknown("a subclass supplies it") if is_placeholder else _exact_signatures(project, target, depth)
    if first in facts.locals or any(each.name == first for each in facts.parameters):
        return Unknown(f"`{first}` is a local variable")
    return _exact_signatures(project, evaluate(project, function.module, forward.callee), depth)


def _exact_signatures(project: Project, target: Symbol, depth: int) -> Signatures:
    """The target's signatures, unless a subclass may override it."""
    value = value_of(project, target)
    receiver = value.receiver if isinstance(value, PyFunction) else value
    if isinstance(receiver, Instance) and not receiver.is_exact and subclasses(project, receiver.cls) != ():
        return Unknown("a subclass may take other arguments")
    return _signatures(project, value, depth)


def _inherited_method(project: Project, cls: PyClass, order: tuple[Ancestor, ...], name: str, depth: int) -> Signatures:
    if name == "__init__":
        return _initialiser(project, cls, order, depth)
    found = inherited(project, order, name)
    if found and isinstance(method := found[1], PyFunction) and not untraced_base(project, cls) and name != "__new__":
        return _signatures(project, dataclasses.replace(method, receiver=Instance(cls)), depth)
    return Unknown(f"the inherited `{name}` isn't known")


def _of_class(project: Project, cls: PyClass, depth: int) -> Signatures:
    order = ancestors(project, cls)
    if flavour(project, cls) == "enum":
        return Unknown("calling an enum looks up a member")
    if BaseException in order and cls.location.path.endswith(".pyi"):
        return Unknown("a compiled exception tends to take more arguments than its stub says")
    own = [ancestor for ancestor in order if isinstance(ancestor, PyClass)]
    for ancestor in own:
        if reason := machinery(project, ancestor).changes_constructor:
            return Unknown(reason)
        if ancestor != cls and _hook_makes_constructor(project, ancestor, cls):
            return Unknown(f"`{ancestor.qualname}` may change the constructors of its subclasses")
    found = _initialiser(project, cls, order, depth)
    new = next(filter(None, (own_member(project, ancestor, "__new__") for ancestor in own)), None)
    if new is not None:
        # Both methods get the arguments, unless `__new__` returns something of another class.
        has_init = any("__init__" in ancestor.facts.members for ancestor in own)
        if not isinstance(new, PyFunction) or any(n.endswith("()") and "__new__" not in n for n in new.facts.returned):
            return Unknown(f"`{cls.qualname}` may construct another class")
        if not has_init:
            found = _of_function(project, dataclasses.replace(new, receiver=cls), depth)
    return Found(tuple(each._replace(name=cls.qualname) for each in found.value)) if isinstance(found, Found) else found


def _hook_makes_constructor(project: Project, base: PyClass, cls: PyClass) -> bool:
    """Whether the base's `__init_subclass__` may give the class another constructor than its source declares."""
    hook = own_member(project, base, "__init_subclass__")
    if not isinstance(hook, PyFunction) or transform_of(project, cls):
        return False
    if "cls.__init__" in hook.facts.changes:
        return True
    # Most hooks hand the class to a registry. One that hands it to `dataclass` has fields to make a constructor of.
    if "cls.*" not in hook.facts.changes or flavour(project, cls) != "plain":
        return False
    for each in ancestors(project, cls):
        if not isinstance(each, PyClass) or "__init__" in each.facts.members:
            break
        if any(getattr(bindings[-1], "annotation", None) for bindings in each.facts.members.values()):
            return True
    return False


def _initialiser(project: Project, cls: PyClass, order: tuple[Ancestor, ...], depth: int) -> Signatures:
    """The first `__init__` along `order`, whether it is written or generated from fields."""
    for ancestor in order:
        if isinstance(ancestor, PyClass) and not is_pydantic_base(ancestor):
            found = _initialiser_in_source(project, cls, ancestor, depth)
        else:
            found = _initialiser_of_library(project, cls, ancestor)
        if found is not None:
            return found
    if any(isinstance(each, type) and each.__name__ == "Protocol" for each in order):
        return Unknown(f"`{cls.qualname}` is a protocol")
    if cls.location.path.endswith(".pyi"):
        return Unknown(f"the stub of `{cls.qualname}` states no constructor")
    return Found((Signature(cls.qualname, (), cls.location),))


def _initialiser_in_source(project: Project, cls: PyClass, ancestor: PyClass, depth: int) -> Signatures | None:
    """The `__init__` that an ancestor writes, or that its decorator generates. None where it has neither."""
    if method := own_member(project, ancestor, "__init__"):
        if not isinstance(method, PyFunction) or _attrs_overwrites_init(project, ancestor):
            return Unknown(f"the constructor of `{ancestor.qualname}` is computed")
        return _signatures(project, dataclasses.replace(method, receiver=Instance(cls)), depth)
    if (decorated := field_decorator(project, ancestor)) and decorated[1].keywords.get("init") != "False":
        is_computed = {"**", "these", "field_transformer", "config"}.intersection(decorated[1].keywords)
        return Unknown("its fields are computed") if is_computed else constructor_of_fields(project, ancestor)
    return None


def _initialiser_of_library(project: Project, cls: PyClass, ancestor: Ancestor) -> Signatures | None:
    """The constructor that `cls` gets from a base which is known only by name. None where it gives none."""
    if isinstance(ancestor, type):
        if ancestor is object or ancestor.__module__ in _NO_CONSTRUCTOR:
            return None
        return Unknown(f"`{cls.qualname}` has the constructor of `{ancestor.__name__}`")
    # pydantic's base is the only such class whose source may be at hand.
    if isinstance(ancestor, PyClass) or is_pydantic_base(ancestor):
        return Unknown("its subclasses declare the fields") if ancestor == cls else constructor_of_model(project, cls)
    if library_name(ancestor) not in SPECIAL_BASES:
        return Unknown(untraced(ancestor, cls))
    return constructor_of_fields(project, cls)


def _attrs_overwrites_init(project: Project, cls: PyClass) -> bool:
    decorated = field_decorator(project, cls)
    return bool(decorated and decorated[0] == "attrs" and decorated[1].keywords.get("init") != "False")
