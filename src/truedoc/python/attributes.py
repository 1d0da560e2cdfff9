"""The attributes of modules, classes and instances. `Missing` is the answer only when every way of having one fails."""

from __future__ import annotations

import dataclasses
from types import FunctionType, MethodType

from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.python import stdlib
from truedoc.python.builtin_types import CONCRETE, class_label, has_member
from truedoc.python.class_fields import pydantic_settings
from truedoc.python.classes import (
    Ancestor,
    ancestors,
    flavour,
    is_pydantic_base,
    is_understood,
    machinery,
    readable_ancestors,
    untraced,
)
from truedoc.python.generics import either
from truedoc.python.modules import module_at
from truedoc.python.names import global_symbol, module_attribute, module_names, own_member
from truedoc.python.survey import builtin_subclasses, patches_of, subclasses
from truedoc.python.symbols import (
    Builtin,
    BuiltinMethod,
    Either,
    External,
    Guest,
    Instance,
    Opaque,
    PyClass,
    PyFunction,
    PyModule,
    PyVariable,
    Symbol,
    full_name,
    is_in_stub,
    library_name,
)
from truedoc.queries.project import Project, query
from truedoc.text.obstacles import outside_package
from truedoc.text.regex import regex

_PYDANTIC_API = regex(
    r"model_(?:computed_fields|config|construct|copy|dump|dump_json|extra|fields|fields_set|json_schema|post_init"
    r"|parametrized_name|rebuild|validate|validate_json|validate_strings)|parse_(?:obj|raw|file)|dict|json|copy"
    r"|construct|from_orm|schema|schema_json|update_forward_refs|validate|Config|settings_customise_sources|_\w+"
)
# Special methods that no class gets without asking.
_PROTOCOL_METHOD = regex(r"__(?:a?(?:enter|exit|iter|next)|(?:get|set|del)item|len|contains|await|add|sub|mul)__")
# `_Cart__total`, as Python renames `__total` in the class `Cart`.
_MANGLED = regex(r"_[A-Z]\w*?__")
_NAMEDTUPLE_API = frozenset({"_asdict", "_field_defaults", "_fields", "_make", "_replace"})
_FUNCTION_CLASSES = (FunctionType, MethodType)


def attribute(project: Project, owner: Symbol, name: str) -> Lookup[Symbol]:
    """An attribute of the symbol itself. `member` also sees through a variable to its value."""
    match owner:
        case Builtin():
            return _builtin_attribute(project, owner, name)
        case Either():
            return _attribute_of_any(project, owner, name)
        case Instance():
            return _instance_attribute(project, owner, name)
        case Guest() | BuiltinMethod():
            return Unknown("its type isn't known")
    return _attribute(project, owner, name)


def _instance_attribute(project: Project, owner: Instance, name: str) -> Lookup[Symbol]:
    """An attribute of an instance, tied to that instance so that its type arguments can be filled in."""
    answer = _attribute(project, Instance(owner.cls, owner.is_exact), name)
    match answer:
        case Found(PyFunction() as function):
            return Found(dataclasses.replace(function, receiver=owner))
        case Found(PyVariable(owner=PyClass() as definer) as variable):
            is_generic = definer.facts.type_parameters or any("[" in base for base in definer.facts.bases)
            if is_generic or "Self" in (variable.facts.annotation or ""):
                return Found(dataclasses.replace(variable, receiver=owner))
        case Missing() if owner.is_bound:
            return dataclasses.replace(answer, open_to=f"it may be of any subclass of `{owner.cls.qualname}`")
    return answer


def _builtin_attribute(project: Project, owner: Builtin, name: str) -> Lookup[Symbol]:
    if owner.cls is type and isinstance(instance := owner.argument(0), Instance):
        return _attribute_of_some_subclass(project, instance, name)
    label = class_label(owner.cls)
    # Type checkers let an `int` stand for a `float`.
    if has_member(owner.cls, name) or (owner.cls is float and has_member(int, name)):
        return Found(BuiltinMethod(owner, name))
    if owner.cls not in CONCRETE or name.startswith("__"):
        return Unknown(f"{label} may have more than its type promises")
    open_to = None
    if not owner.is_exact:
        for child in builtin_subclasses(project, owner.cls):
            if not isinstance(_attribute(project, Instance(child), name), Missing):
                return Unknown(f"it may be of the subclass `{child.qualname}`")
        if owner.cls in (int, float, bool):
            open_to = "what is annotated as a number is often an array's scalar or an enum's member"
    names = tuple(sorted({each for cls in owner.cls.__mro__ for each in _public_names(cls)}))
    return Namespace(open_to=open_to).lacks(name, f"{label} has no attribute `{name}`", names)


def _attribute_of_some_subclass(project: Project, instance: Instance, name: str) -> Lookup[Symbol]:
    """An attribute of a `type[Cart]`."""
    answer = _instance_attribute(project, dataclasses.replace(instance, is_exact=False), name)
    if not isinstance(answer, Found):
        return answer
    function = answer.value
    # Only these two kinds mean the same on the class as on an instance.
    kinds = {each.callee for each in function.facts.decorators} if isinstance(function, PyFunction) else set()
    return answer if kinds & {"classmethod", "staticmethod"} else Found(Opaque("a subclass may replace it"))


def _attribute_of_any(project: Project, owner: Either, name: str) -> Lookup[Symbol]:
    """An attribute of a union. It is missing only if each member of the union lacks it."""
    answers = [attribute(project, each, name) for each in owner.members]
    found = [each.value for each in answers if isinstance(each, Found)]
    if unknown := next((each for each in answers if isinstance(each, Unknown)), None):
        return Found(Opaque(unknown.reason)) if found else unknown
    if found:
        return Found(either(found))
    misses = [each for each in answers if isinstance(each, Missing)]
    labels = [class_label(each.cls) if isinstance(each, Builtin) else f"`{full_name(each)}`" for each in owner.members]
    union = Namespace(open_to=next((each.open_to for each in misses if each.open_to), None), where=misses[0].where)
    candidates = tuple(dict.fromkeys(candidate for each in misses for candidate in each.candidates))
    distinct = list(dict.fromkeys(labels))
    subject = f"neither {' nor '.join(distinct)} has an" if len(distinct) > 1 else f"{distinct[0]} has no"
    return union.lacks(name, f"{subject} attribute `{name}`", candidates)


def lacks_special(project: Project, instance: Instance, name: str) -> bool:
    """Whether the instance surely has no special method of this name, such as `__call__` or `__enter__`."""
    cls = instance.cls
    if instance.is_bound or _defines_special(project, cls, name) or _why_extensible(project, cls, name):
        return False
    if why_set_from_outside(project, cls, name):
        return False
    return instance.is_exact or not _why_in_subclass(project, cls, name, is_special=True)


def _defines_special(project: Project, cls: PyClass, name: str) -> bool:
    found = inherited(project, ancestors(project, cls), name)
    if found is None:
        return False
    definer, symbol = found
    # `inherited` grants a pydantic model any name with an underscore, but `__iter__` is its only protocol.
    is_only_granted = is_pydantic_base(definer) and isinstance(symbol, External) and name != "__iter__"
    return not is_only_granted


@query
def _attribute(project: Project, owner: Symbol, name: str) -> Lookup[Symbol]:
    match owner:
        case PyModule():
            return module_attribute(project, owner, name) or _missing_from_module(project, owner, name)
        case PyClass() | Instance():
            return _class_attribute(project, owner, name)
        case PyFunction():
            is_pythons = name.startswith("__") or any(has_member(each, name) for each in _FUNCTION_CLASSES)
            is_plain = not owner.facts.decorators and not is_pythons
            if is_plain and not patches_of(project, owner.module, name):
                function = Namespace(open_to=None, where=owner.location)
                return function.lacks(name, f"the function `{full_name(owner)}` has no attribute `{name}`")
            return Unknown(f"`{owner.qualname}` may have been given attributes")
        case External():
            return Unknown(outside_package(owner.name.partition(".")[0]))
        case Opaque():
            return Unknown(owner.reason)
    return Unknown("its type isn't known")


def _missing_from_module(project: Project, module: PyModule, name: str) -> Lookup[Symbol]:
    """The answer for a name that the module doesn't bind: `Missing`, unless other code may set it there."""
    last = module.name.rpartition(".")[2]
    for target, path in patches_of(project, module, name):
        if target in (last, "", "module", "mod") or global_symbol(project, module_at(project, path), target) == module:
            return Unknown(f"{path} sets `{name}` on it")
    for target, path in patches_of(project, module, "*"):
        if global_symbol(project, module_at(project, path), target) == module:
            return Unknown(f"{path} sets attributes on `{module.name}` by computed names")
    closed = Namespace(open_to=None, where=module.location)
    return closed.lacks(name, f"`{module.name}` has no attribute `{name}`", module_names(project, module))


def inherited(project: Project, order: tuple[Ancestor, ...], name: str) -> tuple[Ancestor, Symbol] | None:
    """The first of these classes that is known to define the name, and what it defines."""
    for ancestor in order:
        if isinstance(ancestor, PyClass):
            if symbol := own_member(project, ancestor, name):
                return ancestor, symbol
        elif isinstance(ancestor, type):
            if stdlib.defines(ancestor, name):
                return ancestor, External(f"{ancestor.__module__}.{ancestor.__name__}.{name}")
        elif (is_pydantic_base(ancestor) and _PYDANTIC_API.fullmatch(name)) or (
            library_name(ancestor) == "typing.NamedTuple" and name in _NAMEDTUPLE_API
        ):
            return ancestor, External(f"{full_name(ancestor)}.{name}")
    return None


def _class_attribute(project: Project, owner: PyClass | Instance, name: str) -> Lookup[Symbol]:
    cls = owner.cls if isinstance(owner, Instance) else owner
    order = ancestors(project, cls)
    if found := inherited(project, order, name):
        definer, symbol = found
        for earlier in order[: order.index(definer)]:
            if isinstance(earlier, (External, Opaque)) and not is_understood(earlier):
                return Found(Opaque(untraced(earlier, cls)))
        return Found(dataclasses.replace(symbol, receiver=owner) if isinstance(symbol, PyFunction) else symbol)
    if reason := _why_open(project, cls, name) or why_set_from_outside(project, cls, name):
        return Unknown(reason)
    if isinstance(owner, Instance) and not owner.is_exact and (reason := _why_in_subclass(project, cls, name)):
        return Unknown(reason)
    bases = tuple(each.location for each in order[1:] if isinstance(each, PyClass))
    closed = Namespace(open_to=None, where=cls.location, bases=bases)
    return closed.lacks(name, f"`{full_name(cls)}` has no attribute `{name}`", class_names(project, cls))


def _why_open(project: Project, cls: PyClass, name: str) -> str | None:
    """Why the class may have the attribute though neither it nor an ancestor is seen to define it."""
    is_special = name.startswith("__") and name.endswith("__") and not _PROTOCOL_METHOD.fullmatch(name)
    if is_special or name in ("mro", "_abc_impl") or _MANGLED.match(name):
        return f"Python itself may provide `{name}`"
    return _why_extensible(project, cls, name)


def _why_extensible(project: Project, cls: PyClass, name: str) -> str | None:
    """Why a base, a hook or a setting may give the class an attribute that no body shows."""
    for ancestor in ancestors(project, cls):
        if isinstance(ancestor, type):
            if name in stdlib.may_set(ancestor):
                return f"`{ancestor.__name__}` may set `{name}`"
        elif not isinstance(ancestor, PyClass):
            if not is_understood(ancestor):
                return untraced(ancestor, cls)
        elif not is_pydantic_base(ancestor) and (reason := _why_class_is_open(project, ancestor, name)):
            return reason
    if flavour(project, cls) == "pydantic" and pydantic_settings(project, cls).get("extra") in ("allow", "?"):
        return f"`{cls.qualname}` allows extra fields"
    return None


def _why_class_is_open(project: Project, cls: PyClass, name: str) -> str | None:
    """Why one class, leaving its ancestors aside, may have an attribute that its body doesn't show."""
    if hook := next((each for each in ("__getattr__", "__getattribute__") if each in cls.facts.members), None):
        return f"`{cls.qualname}` has a `{hook}`"
    if cls.facts.open_because:
        return f"in `{cls.qualname}`, {cls.facts.open_because}"
    made = machinery(project, cls)
    if made.metaclass and inherited(project, ancestors(project, made.metaclass), name):
        return f"the metaclass of `{cls.qualname}` has `{name}`"
    if name.startswith("_") and is_in_stub(cls):
        return f"the stub of `{cls.qualname}` may leave out private names"
    return made.adds_attributes


def why_set_from_outside(project: Project, cls: PyClass, name: str) -> str | None:
    """Why code outside the class may set this attribute on it, or on its instances."""
    classes = readable_ancestors(project, cls)
    names = {each.facts.name for each in classes}
    for module in dict.fromkeys(each.module for each in classes):
        # A variable may hold any object, but a capitalised name is that of one class.
        for target, path in patches_of(project, module, name):
            if target in names or not target.lstrip("_")[:1].isupper():
                return f"{path} sets `{name}` on some object"
        for target, path in patches_of(project, module, "*"):
            if target in names or (path in module.files and not target.lstrip("_")[:1].isupper()):
                return f"{path} may set attributes on `{target}` by computed names"
    return None


def _why_in_subclass(project: Project, cls: PyClass, name: str, *, is_special: bool = False) -> str | None:
    """Why an object that is only known to derive from the class may have the attribute after all."""
    derived = subclasses(project, cls)
    is_interface = any(base.partition("[")[0].rpartition(".")[2] == "Protocol" for base in cls.facts.bases)
    # What implements an interface is often the user's own class, of which we know nothing.
    is_abstract = any(each.callee.endswith("abstractmethod") for one in cls.facts.methods for each in one.decorators)
    if derived is None or is_interface or is_abstract:
        return f"it may be of a subclass of `{cls.qualname}`"
    why_open = _why_extensible if is_special else _why_open
    for child in derived:
        if inherited(project, ancestors(project, child), name) or why_open(project, child, name):
            return f"it may be of the subclass `{child.qualname}`"
    return None


@query
def class_names(project: Project, cls: PyClass) -> tuple[str, ...]:
    """The attributes that the class and its instances are known to have, without those of `object`."""
    names: set[str] = set()
    for ancestor in ancestors(project, cls)[:-1]:
        if isinstance(ancestor, PyClass):
            names.update(ancestor.facts.members, ancestor.facts.attributes)
        elif isinstance(ancestor, type):
            names.update(_public_names(ancestor))
    return tuple(sorted(names))


def _public_names(cls: type) -> list[str]:
    return [name for name in stdlib.definitions(cls) if not name.startswith("_")]
