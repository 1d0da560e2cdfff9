"""The attributes of modules, classes and instances. `Missing` is the answer only when every way of having one fails."""

from __future__ import annotations

import dataclasses
import re
from types import FunctionType, MethodType

from truedoc.evidence.lookup import Found, Lookup, Namespace, Unknown
from truedoc.python import stdlib
from truedoc.python.class_fields import pydantic_settings
from truedoc.python.classes import Ancestor, ancestors, flavour, is_pydantic_base, is_understood, machinery, untraced
from truedoc.python.facts.model import Function
from truedoc.python.modules import module_at
from truedoc.python.names import global_symbol, module_attribute, module_names, own_member
from truedoc.python.survey import patches_of, subclasses
from truedoc.python.symbols import (
    External,
    Instance,
    Opaque,
    PyClass,
    PyFunction,
    PyModule,
    Symbol,
    full_name,
    library_name,
)
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_PYDANTIC_API = regex(
    r"model_(?:computed_fields|config|construct|copy|dump|dump_json|extra|fields|fields_set|json_schema|post_init"
    r"|parametrized_name|rebuild|validate|validate_json|validate_strings)|parse_(?:obj|raw|file)|dict|json|copy"
    r"|construct|from_orm|schema|schema_json|update_forward_refs|validate|Config|settings_customise_sources|_\w+"
)
# Special methods that no class gets without asking.
_PROTOCOL_METHOD = regex(r"__(?:a?(?:enter|exit|iter|next)|(?:get|set|del)item|len|contains|await|add|sub|mul)__")
_NAMEDTUPLE_API = frozenset({"_asdict", "_field_defaults", "_fields", "_make", "_replace"})
_FUNCTION_API = frozenset(dir(FunctionType) + dir(MethodType))


@query
def attribute(project: Project, owner: Symbol, name: str) -> Lookup[Symbol]:
    """An attribute of the symbol itself. `member` also sees through a variable to its value."""
    match owner:
        case PyModule():
            return module_attribute(project, owner, name) or _missing_from_module(project, owner, name)
        case PyClass() | Instance():
            return _class_attribute(project, owner, name)
        case PyFunction():
            is_plain = not owner.facts.decorators and name not in _FUNCTION_API and not name.startswith("__")
            if is_plain and not patches_of(project, owner.module, name):
                function = Namespace(open_to=None, where=owner.location)
                return function.lacks(name, f"the function `{full_name(owner)}` has no attribute `{name}`")
            return Unknown(f"`{owner.qualname}` may have been given attributes")
        case External():
            return Unknown(f"`{owner.name.partition('.')[0]}` is not one of the project's packages")
        case Opaque():
            return Unknown(owner.reason)
    return Unknown("its type isn't known")


def _missing_from_module(project: Project, module: PyModule, name: str) -> Lookup[Symbol]:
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
    if reason := _why_open(project, cls, name) or _why_set_from_outside(project, cls, name):
        return Unknown(reason)
    if isinstance(owner, Instance) and not owner.is_exact and (reason := _why_in_subclass(project, cls, name)):
        return Unknown(reason)
    closed = Namespace(open_to=None, where=cls.location)
    return closed.lacks(name, f"`{full_name(cls)}` has no attribute `{name}`", class_names(project, cls))


def _why_open(project: Project, cls: PyClass, name: str) -> str | None:
    """Why the class may have the attribute though neither it nor an ancestor is seen to define it."""
    is_special = name.startswith("__") and name.endswith("__") and not _PROTOCOL_METHOD.fullmatch(name)
    if is_special or name in ("mro", "_abc_impl") or re.match(r"_[A-Z]\w*?__", name):
        return f"Python itself may provide `{name}`"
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
    if name.startswith("_") and cls.location.path.endswith(".pyi"):
        return f"the stub of `{cls.qualname}` may leave out private names"
    return made.adds_attributes


def _why_set_from_outside(project: Project, cls: PyClass, name: str) -> str | None:
    family = [each for each in ancestors(project, cls) if isinstance(each, PyClass)]
    names = {each.facts.name for each in family}
    for module in dict.fromkeys(each.module for each in family):
        # A variable may hold any object, but a capitalised name is that of one class.
        for target, path in patches_of(project, module, name):
            if target in names or not target.lstrip("_")[:1].isupper():
                return f"{path} sets `{name}` on some object"
        for target, path in patches_of(project, module, "*"):
            if target in names or (path in module.files and not target.lstrip("_")[:1].isupper()):
                return f"{path} may set attributes on `{target}` by computed names"
    return None


def _why_in_subclass(project: Project, cls: PyClass, name: str) -> str | None:
    derived = subclasses(project, cls)
    is_interface = any(base.partition("[")[0].endswith("Protocol") for base in cls.facts.bases)
    methods = [each for group in cls.facts.members.values() for each in group if isinstance(each, Function)]
    # What implements an interface is often the user's own class, of which we know nothing.
    is_abstract = any(decorator.callee.endswith("abstractmethod") for each in methods for decorator in each.decorators)
    if derived is None or is_interface or is_abstract:
        return f"it may be of a subclass of `{cls.qualname}`"
    for child in derived:
        if inherited(project, ancestors(project, child), name) or _why_open(project, child, name):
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
            names.update(name for name in vars(ancestor) if not name.startswith("_"))
    return tuple(sorted(names))
