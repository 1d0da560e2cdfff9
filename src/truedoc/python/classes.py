"""A class's ancestors, and what sort of class that makes it."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from truedoc.python.decorators import decorator_name, leaves_class_alone
from truedoc.python.facts.model import Call
from truedoc.python.names import global_symbol, scoped_symbol
from truedoc.python.stdlib import stdlib_class
from truedoc.python.symbols import External, Opaque, PyClass, Symbol, full_name, library_name
from truedoc.python.transforms import Transform, declared_transform
from truedoc.queries.project import Project, query
from truedoc.syntax.python.invalid import blamed_module
from truedoc.text.obstacles import unread_base

Flavour = Literal["plain", "dataclass", "attrs", "pydantic", "namedtuple", "typeddict", "enum"]

Ancestor: TypeAlias = PyClass | type | External | Opaque
"""A `type` is a class of the standard library. Nothing is known of what an `External` or `Opaque` one has."""

PYDANTIC_BASES = frozenset({"pydantic.BaseModel", "pydantic.BaseSettings", "pydantic_settings.BaseSettings"})
SPECIAL_BASES: dict[str, tuple[Flavour, type]] = {
    "typing.NamedTuple": ("namedtuple", tuple),
    "typing.TypedDict": ("typeddict", dict),
}
_FIELD_DECORATORS: dict[str, Flavour] = {
    "dataclasses.dataclass": "dataclass",
    "pydantic.dataclass": "dataclass",
    **{f"attrs.{name}": "attrs" for name in ("define", "frozen", "mutable", "s", "attrs", "attributes", "dataclass")},
}
_PLAIN_METACLASSES = frozenset({"builtins.type", "abc.ABCMeta", "enum.EnumMeta", "enum.EnumType"})
_METACLASS_HOOKS = frozenset({"__new__", "__init__", "__prepare__", "__call__", "__getattr__", "__getattribute__"})
_DEEPEST_HIERARCHY = 60


@query
def bases(project: Project, cls: PyClass) -> tuple[Ancestor, ...]:
    """The direct bases of the class, in the order in which they are written."""
    outer = global_symbol(project, cls.module, cls.qualname.rpartition(".")[0]) if "." in cls.qualname else None
    found: list[Ancestor] = []
    for text in cls.facts.bases:
        name = text.partition("[")[0].strip()
        symbol = scoped_symbol(project, cls.module, outer if isinstance(outer, PyClass) else None, name)
        if isinstance(symbol, PyClass) and symbol != cls:
            found.append(symbol)
        elif isinstance(symbol, External):
            found.append(stdlib_class(symbol.name) or symbol)
        elif isinstance(symbol, Opaque) and blamed_module(symbol.reason):
            found.append(symbol)
        else:
            found.append(Opaque(f"the base `{name}` of `{cls.qualname}` can't be traced"))
    return tuple(found)


@query
def ancestors(project: Project, cls: PyClass) -> tuple[Ancestor, ...]:
    """The method resolution order, from the class itself to `object`."""
    orders: dict[PyClass, list[Ancestor]] = {}

    def linearise(each: Ancestor, depth: int) -> list[Ancestor]:
        if isinstance(each, type):
            return list(each.__mro__)
        if not isinstance(each, PyClass):
            special = SPECIAL_BASES.get(library_name(each))
            return [each, *(special[1] if special else object).__mro__]
        if each not in orders:
            orders[each] = [Opaque(f"the bases of `{each.qualname}` can't be traced"), object]
            if depth < _DEEPEST_HIERARCHY:
                direct = list(bases(project, each)) or [object]
                orders[each] = [each, *_merge([*(linearise(base, depth + 1) for base in direct), direct])]
        return orders[each]

    return tuple(linearise(cls, 0))


def _merge(orders: list[list[Ancestor]]) -> list[Ancestor]:
    """Merges the orders by C3. Where none is consistent, as with a redundant `Generic[T]`, the first head is taken."""
    merged: list[Ancestor] = []
    while orders := [order for order in orders if order]:
        heads = [order[0] for order in orders]
        head = next((each for each in heads if not any(each in order[1:] for order in orders)), heads[0])
        merged.append(head)
        orders = [[each for each in order if each != head] for order in orders]
    return [*(each for each in merged if each is not object), object]


def readable_ancestors(project: Project, cls: PyClass) -> list[PyClass]:
    """The class and those of its ancestors whose source we have, in method resolution order."""
    return [each for each in ancestors(project, cls) if isinstance(each, PyClass)]


def family(project: Project, cls: PyClass) -> list[PyClass]:
    """Like `readable_ancestors`, but without pydantic's own bases, which are understood by name."""
    return [each for each in readable_ancestors(project, cls) if not is_pydantic_base(each)]


def is_fully_readable(project: Project, cls: PyClass) -> bool:
    """Whether each ancestor is a class of the standard library, or one whose source we have."""
    return all(isinstance(each, (PyClass, type)) for each in ancestors(project, cls))


def is_pydantic_base(ancestor: Ancestor) -> bool:
    return not isinstance(ancestor, type) and library_name(ancestor) in PYDANTIC_BASES


def is_understood(ancestor: External | Opaque) -> bool:
    """Whether we know what this base does without having its source."""
    return is_pydantic_base(ancestor) or library_name(ancestor) in SPECIAL_BASES


def field_decorator(project: Project, cls: PyClass) -> tuple[Flavour, Call] | None:
    """The class's own `@dataclass` or attrs decorator, or else the one that its `dataclass_transform` amounts to."""
    for decorator in cls.facts.decorators:
        if found := _FIELD_DECORATORS.get(decorator_name(project, cls.module, decorator)):
            return found, decorator
    made = transform_of(project, cls)
    return ("dataclass", made[1]) if made else None


@query
def transform_of(project: Project, cls: PyClass) -> tuple[Transform, Call] | None:
    """The `dataclass_transform` that makes a dataclass of this class, and the settings that it is made with."""
    order = ancestors(project, cls)
    # What pydantic and attrs do is known better than their own marks say.
    if any(map(is_pydantic_base, order)):
        return None
    for decorator in cls.facts.decorators:
        symbol = global_symbol(project, cls.module, decorator.callee)
        if library_name(symbol) in _FIELD_DECORATORS:
            return None
        if transform := declared_transform(project, symbol):
            return transform, transform.settings(decorator.keywords)
    transform = _transform_of_metaclass(project, cls) or inherited_transform(project, order[1:])
    return (transform, transform.settings(cls.facts.keywords)) if transform else None


def inherited_transform(project: Project, order: tuple[Ancestor, ...]) -> Transform | None:
    """The `dataclass_transform` that these classes, or their metaclasses, apply to whatever derives from them."""
    for ancestor in order:
        if not isinstance(ancestor, PyClass):
            continue
        if transform := declared_transform(project, ancestor) or _transform_of_metaclass(project, ancestor):
            return transform
    return None


def named_metaclass(project: Project, cls: PyClass) -> Symbol | None:
    """What the `metaclass=` of the class's own header names."""
    written = cls.facts.keywords.get("metaclass")
    return global_symbol(project, cls.module, written) if written else None


def _transform_of_metaclass(project: Project, cls: PyClass) -> Transform | None:
    metaclass = named_metaclass(project, cls)
    order = readable_ancestors(project, metaclass) if isinstance(metaclass, PyClass) else []
    return next(filter(None, (declared_transform(project, each) for each in order)), None)


@query
def flavour(project: Project, cls: PyClass) -> Flavour:
    """Which library, if any, makes fields or members of the names in the class's body."""
    for ancestor in ancestors(project, cls):
        if is_pydantic_base(ancestor):
            return "pydantic"
        if isinstance(ancestor, type):
            if ancestor.__module__ == "enum":
                return "enum"
        elif special := SPECIAL_BASES.get(library_name(ancestor)):
            return special[0]
        elif isinstance(ancestor, PyClass) and (decorated := field_decorator(project, ancestor)):
            return decorated[0]
    return "plain"


class Machinery(NamedTuple):
    """What a class's decorators and metaclass may do that its body doesn't show. Each text says why it may."""

    adds_attributes: str | None = None
    changes_constructor: str | None = None
    metaclass: PyClass | None = None


@query
def machinery(project: Project, cls: PyClass) -> Machinery:
    """What the decorators and metaclass of this class may do, leaving those of its ancestors aside."""
    by_transform = None
    for decorator in cls.facts.decorators:
        symbol = global_symbol(project, cls.module, decorator.callee)
        if library_name(symbol) in _FIELD_DECORATORS:
            continue
        reason = f"`@{decorator.callee}` may change `{cls.qualname}`"
        if transform_of(project, cls) and declared_transform(project, symbol):
            # The mark says what the constructor is, but not what else the decorator adds.
            by_transform = reason
        elif not leaves_class_alone(project, cls, decorator):
            return Machinery(reason, reason)
    made = _machinery_of_metaclass(project, cls)
    return made._replace(adds_attributes=made.adds_attributes or by_transform)


def _machinery_of_metaclass(project: Project, cls: PyClass) -> Machinery:
    metaclass = named_metaclass(project, cls)
    if metaclass is None or library_name(metaclass) in _PLAIN_METACLASSES or is_pydantic_base(cls):
        return Machinery()
    reason = f"the metaclass `{cls.facts.keywords['metaclass']}` may change `{cls.qualname}`"
    if not isinstance(metaclass, PyClass):
        return Machinery(reason, reason)
    hooks: set[str] = set()
    for ancestor in ancestors(project, metaclass):
        if isinstance(ancestor, PyClass):
            hooks |= _METACLASS_HOOKS.intersection(ancestor.facts.members)
        elif not isinstance(ancestor, type):
            return Machinery(reason, reason)
    adds = reason if hooks - {"__call__"} else None
    is_declared = transform_of(project, cls) and _transform_of_metaclass(project, cls)
    may_construct = hooks & {"__call__", "__new__", "__init__"} and not is_declared
    return Machinery(adds, reason if may_construct else None, metaclass)


def untraced(ancestor: External | Opaque, cls: PyClass) -> str:
    """Why nothing is certain about a class with this ancestor."""
    if isinstance(ancestor, Opaque):
        return ancestor.reason
    return unread_base(cls.qualname, full_name(ancestor))


def untraced_base(project: Project, cls: PyClass, *, but_mixins: bool = False) -> str | None:
    """Why the class may inherit what we can't see; None where all its bases are known."""
    for ancestor in ancestors(project, cls):
        if but_mixins and isinstance(ancestor, External) and ancestor.name.endswith("Mixin"):
            continue
        if not isinstance(ancestor, (PyClass, type)) and not is_understood(ancestor):
            return untraced(ancestor, cls)
    return None
