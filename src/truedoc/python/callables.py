"""The signature that a call really meets: through constructors, inheritance, overloads and forwarded `**kwargs`."""

from __future__ import annotations

import dataclasses

from truedoc.evidence.lookup import Found, Unknown
from truedoc.python.attributes import attribute, inherited
from truedoc.python.binding import Arguments, Bound, Signature, Slot, bind, slots_of, with_mangled_name
from truedoc.python.class_fields import Field, fields, pydantic_settings
from truedoc.python.classes import (
    SPECIAL_BASES,
    Ancestor,
    ancestors,
    field_decorator,
    flavour,
    is_pydantic_base,
    is_understood,
    machinery,
    untraced,
)
from truedoc.python.decorators import decoration
from truedoc.python.facts.model import Forward, Function
from truedoc.python.inference import evaluate, value_of
from truedoc.python.names import own_member
from truedoc.python.survey import patches_of, subclasses
from truedoc.python.symbols import External, Instance, Opaque, PyClass, PyFunction, Symbol, library_name
from truedoc.python.type_hints import alternatives
from truedoc.queries.project import Project, query
from truedoc.syntax.python.trees import parse_expression
from truedoc.text.regex import regex

Signatures = Found[tuple[Signature, ...]] | Unknown

_DEEPEST_FORWARD = 8
_SUPER_CALL = regex(r"super\([\w, .]*\)\.(\w+)")
_NO_CONSTRUCTOR = frozenset({"abc", "typing", "collections.abc", "contextlib", "numbers"})


@query
def signatures(project: Project, callee: Symbol) -> Signatures:
    """One signature, or one for each overload where no implementation says more."""
    return _signatures(project, callee, 0)


def check_call(project: Project, callee: Symbol, arguments: Arguments) -> Found[Bound] | Unknown:
    """Binds a call. It is `Unknown` rather than a mismatch where a subclass or a patch may take the callee's place."""
    found = signatures(project, callee)
    if isinstance(found, Unknown):
        return found
    bound = bind(found.value, arguments)
    if bound.mismatches and (reason := _may_be_replaced(project, value_of(project, callee), arguments)):
        return Unknown(reason)
    return Found(bound)


def _may_be_replaced(project: Project, callee: Symbol, arguments: Arguments) -> str:
    if isinstance(callee, Instance) and isinstance(method := attribute(project, callee, "__call__"), Found):
        callee = method.value
    if not isinstance(callee, (PyFunction, PyClass)):
        return ""
    name, owner = ("__init__", callee) if isinstance(callee, PyClass) else (callee.facts.name, callee.owner)
    home = owner.facts.name if owner else callee.module.name.rpartition(".")[2]
    if path := next((path for target, path in patches_of(project, callee.module, name) if target == home), None):
        return f"{path} replaces `{home}.{name}`"
    if owner and name in owner.facts.attributes:
        return f"`{owner.qualname}` replaces `{name}` on its instances"
    receiver = callee.receiver if isinstance(callee, PyFunction) else None
    if not isinstance(receiver, Instance) or receiver.is_exact:
        return ""
    derived = subclasses(project, receiver.cls)
    for child in derived or ():
        override = attribute(project, Instance(child), name)
        found = signatures(project, override.value) if isinstance(override, Found) else None
        if not isinstance(found, Found) or not bind(found.value, arguments).mismatches:
            return f"it may be of the subclass `{child.qualname}`"
    return "" if derived is not None else f"it may be of a subclass of `{receiver.cls.qualname}`"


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
    facts = function.facts
    says_nothing = all(each.kind.startswith("var-") for each in facts.parameters[function.owner is not None :])
    variants = function.overloads if function.overloads and (says_nothing or facts in function.overloads) else (facts,)
    return Found(tuple(_of_definition(project, function, each, is_bound, depth) for each in variants))


def _of_definition(project: Project, function: PyFunction, facts: Function, is_bound: bool, depth: int) -> Signature:
    slots = slots_of(facts, function.module)
    if function.owner:
        slots = [with_mangled_name(slot, function.owner.facts.name) for slot in slots]
    if is_bound and slots and slots[0].kind in ("positional", "positional-only"):
        del slots[0]
    if facts.kwargs and (extra := _kwargs_slots(project, function, facts, depth)) is not None:
        named = {slot.name for slot in slots[:-1]}
        unique = {slot.name: slot for slot in reversed(extra) if slot.name not in named}
        slots[-1:] = reversed(unique.values())
    return Signature(function.qualname, tuple(slots), facts.location)


def _kwargs_slots(project: Project, function: PyFunction, facts: Function, depth: int) -> list[Slot] | None:
    """The keywords that `**kwargs` takes; None where it may take any."""
    use, parameter = facts.kwargs, facts.parameters[-1]
    if "Unpack[" in (parameter.annotation or ""):
        return _unpacked_slots(project, function, parameter.annotation or "")
    if use is None or use.escapes or not use.forwards:
        return None
    slots = [Slot(key, "keyword-only", False, None, None, parameter.location, function.module) for key in use.keys]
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
    unpack = alternatives(project, function.module, function.owner, parse_expression(annotation))[0]
    inner = alternatives(project, unpack.module, None, unpack.arguments[0])[0].head if unpack.arguments else None
    if not isinstance(inner, PyClass) or flavour(project, inner) != "typeddict" or _untraced_base(project, inner):
        return None
    # An empty typed dict is how a library keeps old keywords working while hiding them from type checkers.
    return [_slot(field)._replace(is_required=False) for field in fields(project, inner)] or None


def _forward_target(
    project: Project, function: PyFunction, facts: Function, forward: Forward, depth: int
) -> Signatures:
    receiver, owner = function.receiver, function.owner
    cls = receiver.cls if isinstance(receiver, Instance) else receiver or owner
    first, _, rest = forward.callee.partition(".")
    if cls and owner and (called := _SUPER_CALL.fullmatch(forward.callee)) and owner in ancestors(project, cls):
        order = ancestors(project, cls)
        return _inherited_method(project, cls, order[order.index(owner) + 1 :], called[1], depth)
    if cls and owner and first in ("self", "cls") and first not in facts.locals:
        target: Symbol = cls if first == "cls" else receiver if isinstance(receiver, Instance) else Instance(cls)
        for name in rest.split(".") if rest else ():
            answer = attribute(project, value_of(project, target), name)
            target = answer.value if isinstance(answer, Found) else Opaque("its type isn't evident")
        is_placeholder = isinstance(target, PyFunction) and target.facts.is_placeholder
        return Unknown("a subclass supplies it") if is_placeholder else _exact_signatures(project, target, depth)
    if first in facts.locals or any(each.name == first for each in facts.parameters):
        return Unknown(f"`{first}` is a local variable")
    return _exact_signatures(project, evaluate(project, function.module, forward.callee), depth)


def _exact_signatures(project: Project, target: Symbol, depth: int) -> Signatures:
    value = value_of(project, target)
    receiver = value.receiver if isinstance(value, PyFunction) else value
    if isinstance(receiver, Instance) and not receiver.is_exact and subclasses(project, receiver.cls) != ():
        return Unknown("a subclass may take other arguments")
    return _signatures(project, value, depth)


def _inherited_method(project: Project, cls: PyClass, order: tuple[Ancestor, ...], name: str, depth: int) -> Signatures:
    if name == "__init__":
        return _initialiser(project, cls, order, depth)
    found = inherited(project, order, name)
    if found and isinstance(method := found[1], PyFunction) and not _untraced_base(project, cls) and name != "__new__":
        return _signatures(project, dataclasses.replace(method, receiver=Instance(cls)), depth)
    return Unknown(f"the inherited `{name}` isn't known")


def _untraced_base(project: Project, cls: PyClass, *, but_mixins: bool = False) -> str:
    for ancestor in ancestors(project, cls):
        if but_mixins and isinstance(ancestor, External) and ancestor.name.endswith("Mixin"):
            continue
        if not isinstance(ancestor, (PyClass, type)) and not is_understood(ancestor):
            return untraced(ancestor, cls)
    return ""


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
        hook = own_member(project, ancestor, "__init_subclass__") if ancestor != cls else None
        if isinstance(hook, PyFunction) and "cls.__init__" in hook.facts.changes:
            return Unknown(f"`{ancestor.qualname}` wraps the constructors of its subclasses")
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


def _initialiser(project: Project, cls: PyClass, order: tuple[Ancestor, ...], depth: int) -> Signatures:
    for ancestor in order:
        if isinstance(ancestor, type):
            if ancestor is not object and ancestor.__module__ not in _NO_CONSTRUCTOR:
                return Unknown(f"`{cls.qualname}` has the constructor of `{ancestor.__name__}`")
        elif is_pydantic_base(ancestor):
            return _of_model(project, cls) if ancestor != cls else Unknown("its subclasses declare the fields")
        elif not isinstance(ancestor, PyClass):
            return (
                _of_fields(project, cls)
                if library_name(ancestor) in SPECIAL_BASES
                else Unknown(untraced(ancestor, cls))
            )
        elif method := own_member(project, ancestor, "__init__"):
            if not isinstance(method, PyFunction) or _attrs_overwrites_init(project, ancestor):
                return Unknown(f"the constructor of `{ancestor.qualname}` is computed")
            return _signatures(project, dataclasses.replace(method, receiver=Instance(cls)), depth)
        elif (decorated := field_decorator(project, ancestor)) and decorated[1].keywords.get("init") != "False":
            is_computed = {"**", "these", "field_transformer", "config"}.intersection(decorated[1].keywords)
            return Unknown("its fields are computed") if is_computed else _of_fields(project, ancestor)
    if any(isinstance(each, type) and each.__name__ == "Protocol" for each in order):
        return Unknown(f"`{cls.qualname}` is a protocol")
    if cls.location.path.endswith(".pyi"):
        return Unknown(f"the stub of `{cls.qualname}` states no constructor")
    return Found((Signature(cls.qualname, (), cls.location),))


def _attrs_overwrites_init(project: Project, cls: PyClass) -> bool:
    decorated = field_decorator(project, cls)
    return bool(decorated and decorated[0] == "attrs" and decorated[1].keywords.get("init") != "False")


def _slot(field: Field) -> Slot:
    return Slot(
        name=field.keywords[0],
        kind="keyword-only" if field.is_keyword_only else "positional",
        is_required=field.is_required,
        default=field.default,
        annotation=field.annotation,
        location=field.location,
        module=field.owner.module,
        aliases=field.keywords[1:],
    )


def _of_fields(project: Project, cls: PyClass) -> Signatures:
    # Only a base that is itself a dataclass adds fields, and a mixin is there for its methods.
    if reason := _untraced_base(project, cls, but_mixins=flavour(project, cls) in ("dataclass", "attrs")):
        return Unknown(reason)
    found = fields(project, cls)
    for field in found:
        alias = field.options.get("validation_alias") or field.options.get("alias") or '""'
        if "**" in field.options or (alias[0] not in "\"'" and not alias.startswith("AliasChoices(")):
            return Unknown(f"the field `{field.name}` has computed options")
    slots = sorted((_slot(field) for field in found if field.keywords), key=lambda slot: slot.kind == "keyword-only")
    if flavour(project, cls) == "typeddict":
        slots = [Slot("mapping", "var-positional", False, None, None, cls.location, None), *slots]
        slots = [slot._replace(is_required=False) for slot in slots]
    return Found((Signature(cls.qualname, tuple(slots), cls.location),))


def _of_model(project: Project, cls: PyClass) -> Signatures:
    order = ancestors(project, cls)
    settings = pydantic_settings(project, cls)
    if "alias_generator" in settings or "fields" in settings or any(map(_rewrites_input, order)):
        return Unknown(f"`{cls.qualname}` may rename or rewrite its input")
    found = _of_fields(project, cls)
    if isinstance(found, Unknown):
        return found
    slots = found.value[0].slots
    # Settings are filled from the environment, and take options of their own that start with an underscore.
    is_settings = any(not isinstance(each, type) and library_name(each).endswith(".BaseSettings") for each in order)
    if is_settings or settings.get("extra") == "?":
        slots = tuple(slot._replace(is_required=False) for slot in slots)
    if is_settings or settings.get("extra", "forbid") != "forbid":
        slots += (Slot("extra", "var-keyword", False, None, None, cls.location, None),)
    return Found((Signature(cls.qualname, slots, cls.location, drops_unknown="extra" not in settings),))


def _rewrites_input(cls: Ancestor) -> bool:
    bindings = [each for group in cls.facts.members.values() for each in group] if isinstance(cls, PyClass) else []
    return any(
        decorator.callee.endswith(("model_validator", "root_validator"))
        and (decorator.keywords.get("mode", "'after'").strip("\"'") != "after" or "pre" in decorator.keywords)
        for each in bindings
        if isinstance(each, Function)
        for decorator in each.decorators
    )
