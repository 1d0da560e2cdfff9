"""The fields of a class or the parameters of a function, as the libraries that make options of them see them."""

from __future__ import annotations

import ast
from typing import NamedTuple

from truedoc.commands.model import Number
from truedoc.commands.parsers.frameworks.common import literal
from truedoc.commands.parsers.frameworks.hints import UNFOLLOWED_TYPE, Hint, hints_of, is_scalar, why_unread
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation import declarations
from truedoc.evaluation.certainties import truth
from truedoc.evaluation.values import ABSENT, UNKNOWN, Bound, Class, External, Function, Map, Record, Value, force
from truedoc.text import Location

FIELD = "dataclasses.field"
_DEEPEST_SECTION = 8
BASES_WITH_FIELDS = frozenset({"typing.NamedTuple", "typing.TypedDict", "pydantic.BaseModel"})
# These give a subclass neither fields nor parameters.
_EMPTY_BASES = ("draccus.", "typing.", "abc.", "torch.nn.Module")
_EMPTY_BASE_NAMES = (".LightningModule", ".LightningDataModule")


class Field(NamedTuple):
    name: str
    hints: tuple[Hint, ...]
    """One for each member of its type's union, except `None`."""
    is_optional: bool
    default: Value
    """`ABSENT` where it has none, and `UNKNOWN` where a factory makes it."""
    factory: Value
    metadata: dict[str, Value] | None
    """None where it isn't known."""
    location: Location
    is_positional_only: bool = False

    @property
    def hint(self) -> Hint:
        """Its type, or an unknown one where it may be of several."""
        return self.hints[0] if len(self.hints) == 1 else Hint(UNKNOWN)

    @property
    def is_scalar(self) -> bool:
        """Whether its value is surely one word."""
        return bool(self.hints) and all(is_scalar(each) and not each.is_list for each in self.hints)

    @property
    def number(self) -> Number | None:
        """The kind of number that it must be."""
        kinds = {"int": Number("int"), "float": Number("float")}
        is_built_in = isinstance(self.hint.base, External) and self.hint.base.name.startswith("builtins.")
        return kinds.get(self.hint.name) if is_built_in else None

    @property
    def written_default(self) -> str | None:
        return None if self.default is ABSENT else literal(self.default)


class Structure(NamedTuple):
    """A class or function that is made from named values."""

    fields: list[Field]
    open_to: str | None = None
    """Why it may take others too."""


class Trail(NamedTuple):
    """The way from a program's own config to a nested one."""

    prefix: str = ""
    """What stands before a field's name, such as `till.drawer.`."""
    passed: tuple[Value, ...] = ()

    def into(self, name: str, target: Value) -> Trail:
        return Trail(f"{self.prefix}{name}." if name else self.prefix, (*self.passed, target))

    def may_enter(self, target: Value) -> bool:
        """A config may hold itself."""
        return target not in self.passed and len(self.passed) < _DEEPEST_SECTION


def is_dataclass(value: Value) -> bool:
    return isinstance(value, Class) and value.has_dataclass_fields


def structure_of(machine: ParserMachine, target: Value) -> Structure:
    """What a dataclass, a model, a plain class, a function or a bound method takes."""
    if isinstance(target, Bound):
        return _of_function(machine, target.function, bound=1)
    if not isinstance(target, Class):
        return _of_function(machine, target, bound=0)
    initialiser = target.lookup("__init__")
    is_declared = is_dataclass(target) or any(base in BASES_WITH_FIELDS for base in target.foreign_bases())
    if initialiser is not ABSENT and not (target.is_dataclass and "__init__" not in target.attributes):
        return _of_function(machine, initialiser, bound=1)
    found = declared_structure(machine, target)
    if is_declared or not found.fields:
        return found
    return found._replace(open_to=f"it isn't known how `{target.node.name}` is made")


def declared_structure(machine: ParserMachine, cls: Class) -> Structure:
    """The annotated fields of a class and its bases, but for those that its constructor leaves out."""
    # A mixin's annotations are no fields of a dataclass.
    mixins = [each for each in cls.readable_lineage if not each.node.decorator_list]
    mixed_in = {id(node.annotation) for each in mixins for node in each.node.body if isinstance(node, ast.AnnAssign)}
    fields = []
    for each in declarations.fields(cls):
        is_left_out = _is_field(each.default) and truth(each.default.call.get("init", default=True)) is False
        if each.name != "_" and not is_left_out:
            field = _field(machine, each)
            is_doubtful = is_dataclass(cls) and id(each.annotation) in mixed_in
            fields.append(field._replace(default=UNKNOWN) if is_doubtful else field)
    return Structure(fields, _why_bases_may_add(cls))


def _why_bases_may_add(cls: Class) -> str | None:
    for base in cls.foreign_bases():
        if not base:
            return f"a base of `{cls.node.name}` can't be followed"
        if base not in BASES_WITH_FIELDS and not base.startswith(_EMPTY_BASES) and not base.endswith(_EMPTY_BASE_NAMES):
            return f"`{cls.node.name}` extends `{base}`, which is outside the repository"
    return None


def _of_function(machine: ParserMachine, target: Value, *, bound: int) -> Structure:
    if not isinstance(target, Function):
        return Structure([], why_unread(Hint(target)) or UNFOLLOWED_TYPE)
    function, doubt = declarations.unwrapped(target)
    args = function.node.args
    by_position = {each.arg for each in args.posonlyargs}
    fields = [
        _field(machine, each)._replace(is_positional_only=each.name in by_position)
        for each in declarations.parameters(machine, function)[bound:]
    ]
    return Structure(fields, doubt or ("it takes any keyword" if args.kwarg or args.vararg else None))


def _is_field(default: Value) -> bool:
    return isinstance(default, Record) and default.kind == FIELD


def _field(machine: ParserMachine, parameter: declarations.Parameter) -> Field:
    machine.spend()
    default, factory = parameter.default, None
    # A default that can't be followed may be a `field(...)` that a helper made.
    metadata: dict[str, Value] | None = None if default is UNKNOWN else {}
    if _is_field(default):
        call = default.call
        factory = call.get("default_factory")
        default = call.get("default", default=ABSENT) if factory is None else UNKNOWN
        given = call.get("metadata") or Map({}, machine.branch)
        is_known = isinstance(given, Map) and given.is_complete
        metadata = {key: force(value) for key, value in given.entries.items()} if is_known else None
    written = machine.evaluate(parameter.annotation, parameter.frame) if parameter.annotation else UNKNOWN
    members = hints_of(machine, written, parameter.frame)
    hints = tuple(each for each in members if each.base is not None)
    return Field(parameter.name, hints, len(hints) < len(members), default, factory, metadata, parameter.location)
