"""The signature that a call really meets: through constructors, inheritance, overloads and forwarded `**kwargs`.

A function may forward its `**kwargs` to a class, whose constructor is a function again. A `Trail` counts those steps.
"""

from __future__ import annotations

import dataclasses

from truedoc.evidence.lookup import Found, Unknown
from truedoc.python.attributes import attribute
from truedoc.python.binding import Signature, Signatures
from truedoc.python.catch_alls import unseen, with_reach, wrapped
from truedoc.python.class_fields import fields
from truedoc.python.classes import (
    SPECIAL_BASES,
    Ancestor,
    ancestors,
    field_decorator,
    flavour,
    is_pydantic_base,
    readable_ancestors,
    untraced,
    untraced_base,
)
from truedoc.python.decorators import decoration
from truedoc.python.facts.model import Function
from truedoc.python.forward_targets import InheritedInitialiser, Target
from truedoc.python.forwarding import TOO_FAR, Trail, reach_of_kwargs
from truedoc.python.generated_constructors import (
    constructor_of_fields,
    constructor_of_model,
    why_constructor_is_changed,
)
from truedoc.python.inference import value_of
from truedoc.python.names import own_member
from truedoc.python.slots import field_slots, parameter_slots, with_mangled_name, without_receiver
from truedoc.python.symbols import External, Instance, Opaque, PyClass, PyFunction, Symbol, is_in_stub, library_name
from truedoc.python.unpacked_kwargs import as_enforced, unpacked_slots
from truedoc.queries.project import Project, query
from truedoc.text.obstacles import outside_package

_NO_CONSTRUCTOR = frozenset({"abc", "typing", "collections.abc", "contextlib", "numbers"})


@query
def signatures(project: Project, callee: Symbol) -> Signatures:
    """How a symbol can be called: one signature, or one for each overload where no implementation says more."""
    return _signatures(Trail(project, _signatures, is_thorough=False), callee)


@query
def traced_signatures(project: Project, callee: Symbol) -> Signatures:
    """Like `signatures`, but with all that can be learned about other keywords, which costs more.

    Where a decorator, metaclass or base hides the signature, it gives what is written, as one that takes any call.
    """
    return _signatures(Trail(project, _signatures, is_thorough=True), callee)


def _signatures(trail: Trail, target: Target) -> Signatures:
    if not trail.may_step():
        return Unknown(TOO_FAR)
    if isinstance(target, InheritedInitialiser):
        return _initialiser(trail, target.cls, target.order)
    match callee := value_of(trail.project, target):
        case PyFunction():
            return _of_function(trail, callee)
        case PyClass():
            return _of_class(trail, callee)
        case Instance() if isinstance(method := attribute(trail.project, callee, "__call__"), Found):
            return _signatures(trail, method.value)
        case Opaque():
            return Unknown(callee.reason)
        case External():
            return Unknown(outside_package(callee.name.partition(".")[0]))
    return Unknown("its signature isn't known")


def _presumed(found: Signatures, reason: str | None) -> Signatures:
    """The signatures as they are written, opened to any call if there is a reason why they may be others."""
    if reason is None:
        return found
    return Found(tuple(wrapped(each, reason) for each in found.value)) if isinstance(found, Found) else Unknown(reason)


def _of_function(trail: Trail, function: PyFunction) -> Signatures:
    decorated = decoration(trail.project, function)
    reason = None
    if decorated.hides_signature:
        reason = f"`@{decorated.obscured_by}` may change the signature of `{function.qualname}`"
        if not trail.is_thorough:
            return Unknown(reason)
    variants = function.overloads if _only_overloads_tell(function) else (function.facts,)
    is_bound = decorated.is_bound(function)
    written = tuple(_of_definition(trail, function, each, is_bound=is_bound) for each in variants)
    return _presumed(Found(written), reason)


def _only_overloads_tell(function: PyFunction) -> bool:
    """Whether it has overloads, and either no implementation or one that takes only `*args` and `**kwargs`."""
    if not function.overloads:
        return False
    parameters = function.facts.parameters[1:] if function.owner else function.facts.parameters
    return function.facts in function.overloads or all(each.is_variadic for each in parameters)


def _of_definition(trail: Trail, function: PyFunction, facts: Function, *, is_bound: bool) -> Signature:
    """The signature of one `def`, with the keywords that its `**kwargs` are known to take."""
    slots = parameter_slots(facts.parameters, function.module)
    if function.owner:
        slots = [with_mangled_name(slot, function.owner.facts.name) for slot in slots]
    if is_bound:
        slots = without_receiver(slots)
    signature = Signature(function.qualname, tuple(slots), facts.location)
    if not (use := facts.kwargs):
        return signature
    reach = reach_of_kwargs(trail, dataclasses.replace(function, facts=facts), slots[-1])
    declared = as_enforced(unpacked_slots(trail.project, function, slots[-1].annotation or ""), use, reach)
    # Python doesn't hold a call to a typed dict, so its keys are all only where the body hands nothing on.
    if declared and not use.escapes and not use.forwards and reach.fate != "refused":
        reach = reach._replace(fate="refused", passes=(function.qualname,))
    return with_reach(signature._replace(refused=use.refused), reach, declared=declared)


def _of_class(trail: Trail, cls: PyClass) -> Signatures:
    project = trail.project
    if flavour(project, cls) == "enum":
        return Unknown("calling an enum looks up a member")
    if BaseException in ancestors(project, cls) and is_in_stub(cls):
        return Unknown("a compiled exception tends to take more arguments than its stub says")
    reason = why_constructor_is_changed(project, cls)
    if reason and not trail.is_thorough:
        return Unknown(reason)
    found = _constructor(trail, cls)
    if isinstance(found, Unknown) and trail.is_thorough and (base := untraced_base(project, cls)):
        own = wrapped(Signature(cls.qualname, tuple(field_slots(fields(project, cls))), cls.location), base)
        return Found((own if own.keywords else unseen(own, base),))
    found = _presumed(found, reason)
    return Found(tuple(each._replace(name=cls.qualname) for each in found.value)) if isinstance(found, Found) else found


def _constructor(trail: Trail, cls: PyClass) -> Signatures:
    """The signatures of `__init__` and `__new__`. Both get the arguments, unless `__new__` returns another class."""
    order, own = ancestors(trail.project, cls), readable_ancestors(trail.project, cls)
    new = next(filter(None, (own_member(trail.project, ancestor, "__new__") for ancestor in own)), None)
    if new is None:
        return _initialiser(trail, cls, order)
    if not isinstance(new, PyFunction) or any(map(_is_other_call, new.facts.returned)):
        return Unknown(f"`{cls.qualname}` may construct another class")
    if any("__init__" in ancestor.facts.members for ancestor in own):
        found = _initialiser(trail, cls, order)
    else:
        found = _of_function(trail, dataclasses.replace(new, receiver=cls))
    reason = f"`__new__` and `__init__` of `{cls.qualname}` both get its keywords"
    return Found(tuple(unseen(each, reason) for each in found.value)) if isinstance(found, Found) else found


def _is_other_call(returned: str) -> bool:
    """Whether an entry of `Function.returned` is a call of anything but a `__new__`."""
    return returned.endswith("()") and "__new__" not in returned


def _initialiser(trail: Trail, cls: PyClass, order: tuple[Ancestor, ...]) -> Signatures:
    """The first `__init__` along `order`, whether it is written or generated from fields."""
    for ancestor in order:
        if isinstance(ancestor, PyClass) and not is_pydantic_base(ancestor):
            found = _initialiser_in_source(trail, cls, ancestor)
        else:
            found = _initialiser_of_library(trail.project, cls, ancestor)
        if found is not None:
            return found
    if any(isinstance(each, type) and each.__name__ == "Protocol" for each in order):
        return Unknown(f"`{cls.qualname}` is a protocol")
    if is_in_stub(cls):
        return Unknown(f"the stub of `{cls.qualname}` states no constructor")
    return Found((Signature(cls.qualname, (), cls.location),))


def _initialiser_in_source(trail: Trail, cls: PyClass, ancestor: PyClass) -> Signatures | None:
    """The `__init__` that an ancestor writes, or that its decorator generates. None where it has neither."""
    project = trail.project
    if method := own_member(project, ancestor, "__init__"):
        if not isinstance(method, PyFunction) or _attrs_overwrites_init(project, ancestor):
            return Unknown(f"the constructor of `{ancestor.qualname}` is computed")
        return _signatures(trail, dataclasses.replace(method, receiver=Instance(cls)))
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
