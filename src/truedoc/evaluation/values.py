"""What an expression can stand for. Strings, numbers, booleans and None stand for themselves."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple, TypeAlias

from truedoc.text import Location, Source

Value: TypeAlias = Any


class Special(Enum):
    UNKNOWN = "unknown"
    """Any value at all."""
    ABSENT = "absent"
    """No value: the attribute or the default surely doesn't exist."""


UNKNOWN, ABSENT = Special.UNKNOWN, Special.ABSENT
SCALARS = (str, int, float, type(None), type(...))
SURELY = 0
"""The branch of the code that runs whatever the unknown conditions are."""


@dataclass(frozen=True, eq=False, slots=True)
class Either:
    """One of several values, depending on something unknown."""

    options: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class External:
    """A dotted name in code that isn't read: the standard library, or another distribution."""

    name: str


@dataclass(frozen=True, slots=True)
class Sentinel:
    """A library's marker that equals only itself, such as `dataclasses.MISSING`."""

    name: str


class Table(NamedTuple):
    """A list or dict that a module keeps under a name."""

    module: Module
    name: str
    is_registry: bool
    """It began empty, so other code is meant to fill it."""


@dataclass(eq=False, slots=True)
class Seq:
    """A list, tuple, set or iterator. `born`, here and below, is the branch in which it was made."""

    items: list[Value]
    born: int
    is_exact: bool = True
    """It holds just these items, in this order. Otherwise any of them may be missing."""
    is_complete: bool = True
    """It holds no other items."""
    is_tuple: bool = False
    table: Table | None = None
    """The table that it is, or was made from. Whatever it lacks is then what unread modules add to that table."""

    def blur(self) -> None:
        self.is_exact = self.is_complete = False
        self.table = None


@dataclass(eq=False, slots=True)
class Map:
    """A dict, whose flags mean what those of a `Seq` do."""

    entries: dict[Value, Value]
    """A value may be `Lazy`."""
    born: int
    is_exact: bool = True
    is_complete: bool = True
    table: Table | None = None
    factory: Callable[[], Value] | None = None
    """What makes a missing entry, in a `defaultdict`."""

    def blur(self) -> None:
        self.is_exact = self.is_complete = False
        self.table = None


def common_table(sources: Sequence[Seq | Map]) -> Table | None:
    """The `table` of a collection that is made from these."""
    if incomplete := [each.table for each in sources if not each.is_complete]:
        return incomplete[0] if all(incomplete) else None
    return next((each.table for each in sources if each.table), None)


@dataclass(eq=False, slots=True)
class Lazy:
    """A value that is worked out only when something uses it, so that most imports are never followed."""

    compute: Callable[[], Value] | None
    value: Value = UNKNOWN


def force(value: Value) -> Value:
    if not isinstance(value, Lazy):
        return value
    if compute := value.compute:
        value.compute = None
        value.value = compute()
    return value.value


@dataclass(eq=False, slots=True)
class Module:
    name: str
    path: str
    """The file, or the folder of a namespace package."""
    source: Source | None
    names: dict[str, Value] = field(default_factory=dict)
    starred: list[Lazy] = field(default_factory=list)
    """The modules of its `import *` statements."""
    is_main: bool = False
    is_started: bool = False

    def locate(self, node: ast.expr | ast.stmt | ast.arg) -> Location:
        """The node's place, or that of its first line where it has several."""
        assert self.source
        start = self.source.offset_of_byte(node.lineno, node.col_offset)
        if node.end_lineno != node.lineno or node.end_col_offset is None:
            return self.source.location(
                start, self.source.offset(node.lineno) + len(self.source.line_text(node.lineno))
            )
        return self.source.location(start, self.source.offset_of_byte(node.lineno, node.end_col_offset))


@dataclass(eq=False, slots=True)
class Frame:
    """The variables of a module, a class body, a comprehension or one call of a function."""

    names: dict[str, Value]
    module: Module
    parent: Frame | None = None
    born: int = SURELY
    function: Function | None = None
    owner: Class | None = None
    """The class whose body this is."""
    shared: dict[str, dict[str, Value]] = field(default_factory=dict)
    """Where each `global` or `nonlocal` name lives."""
    returned: list[Value] = field(default_factory=list)
    yielded: Seq | None = None
    may_have_left: set[str] = field(default_factory=set)
    """The jumps that were taken on some paths and not on others."""


@dataclass(eq=False, slots=True)
class Function:
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
    frame: Frame
    """Where it was defined."""
    attributes: dict[str, Value]
    owner: Class | None = None
    binding: str = ""
    """`staticmethod`, `classmethod` or `property`."""
    unknown_decorator: str | None = None
    results: dict[object, tuple[Call, Value]] | None = None
    """Under `functools.cache`: the calls so far with their results, by the identities of their arguments."""
    is_open: bool = False
    """Here and below: unknown code has had hold of it, and may have given it attributes."""


@dataclass(eq=False, slots=True)
class Class:
    node: ast.ClassDef
    frame: Frame
    bases: list[Value]
    attributes: dict[str, Value] = field(default_factory=dict)
    is_dataclass: bool = False
    members: list[Instance] | None = None
    """Those of an enum."""
    is_open: bool = False
    subclasses: list[Class] = field(default_factory=list)
    """The direct ones that have been defined so far."""
    lineage: list[Value] = field(init=False)
    """Itself and its bases, nearest first. A base that several share comes after them all."""

    def __post_init__(self) -> None:
        self.lineage = [self]
        for base in self.bases:
            above = base.lineage if isinstance(base, Class) else [base]
            self.lineage = [each for each in self.lineage if each not in above] + above

    def lookup(self, name: str, after: Class | None = None) -> Value:
        lineage = self.lineage
        for each in lineage[lineage.index(after) + 1 :] if after and after in lineage else lineage:
            if isinstance(each, Class) and name in each.attributes:
                return force(each.attributes[name])
        return ABSENT

    def foreign_bases(self) -> list[str]:
        """The names of the bases whose source isn't read; empty for one that is wholly unknown."""
        names = [getattr(each, "name", "") for each in self.lineage if not isinstance(each, Class)]
        return [name for name in names if name not in ("builtins.object", "abc.ABC", "typing.Generic")]


class Native:
    """The part of an object that a library's class provides. The code may subclass that class."""

    def attribute(self, owner: Instance, name: str) -> Value:
        return UNKNOWN

    def get_item(self, key: Value) -> Value:
        """What a subscript gives, or `ABSENT` where it isn't known to have one."""
        return ABSENT

    def escape(self, reason: str) -> Iterable[Value]:
        """Notes that unknown code has got hold of it, and returns the values that such code can then reach."""
        return ()


class Emulated:
    """A value whose behaviour a client supplies, such as a path or `sys.argv`. Whatever it leaves out is unknown."""

    __slots__ = ()

    def plain(self) -> Value:
        """The Python object that formats as it does."""
        return UNKNOWN

    def attribute(self, name: str) -> Value:
        return UNKNOWN

    def get_item(self, key: Value) -> Value:
        return UNKNOWN

    def iterate(self) -> Seq:
        return Seq([], SURELY, is_exact=False, is_complete=False)

    def copy(self) -> Emulated | None:
        """What stands for a copy of it, or for `list(...)` of it. None where its items do."""
        return None

    def enter(self) -> Value:
        """What `with` binds."""
        return UNKNOWN

    def divide(self, divisor: Value) -> Value:
        return UNKNOWN

    def note_change(self, key: Value) -> None:
        """The code sets or deletes the item with this key, or with `UNKNOWN` any of them."""

    def note_comparison(self, other: Value) -> None:
        """The code asks whether it equals `other`."""

    def note_search(self, container: Seq | Map) -> None:
        """The code looks for it among the items of a `Seq`, or takes it as the key of a `Map`."""

    def escape(self) -> None:
        """Notes that unknown code has got hold of it."""


@dataclass(eq=False, slots=True)
class Instance:
    cls: Class | None
    born: int
    attributes: dict[str, Value] = field(default_factory=dict)
    native: Native | None = None
    is_open: bool = False
    external_classes: tuple[str, ...] = ()
    """Where a stand-in made it with all its attributes: the dotted names of its class and of that class's bases."""


class Call(NamedTuple):
    args: list[Value]
    keywords: dict[str, Value]
    module: Module
    node: ast.expr | ast.stmt
    is_partial: bool = False
    """There may be further arguments, from a `*` or `**` that isn't known."""
    unpacked: tuple[Value, ...] = ()
    """What was given with `**`. Its entries are among `keywords`, and may be `UNKNOWN` there if they may be missing."""

    def get(self, name: str, position: int | None = None, default: Value = None) -> Value:
        """The argument with this keyword or position. The name of one that takes no keyword is left empty."""
        if position is not None and position < len(self.args):
            return self.args[position]
        return self.keywords.get(name, UNKNOWN if self.is_partial else default)

    def given(self, *args: Value) -> Call:
        """A call in the same place with other arguments."""
        return Call(list(args), {}, self.module, self.node)

    @property
    def name(self) -> str:
        """The last name of the callee as it is written: `setup` for `setuptools.setup()`. Empty where it has none."""
        written = self.node.func if isinstance(self.node, ast.Call) else self.node
        return str(getattr(written, "attr", None) or getattr(written, "id", ""))

    @property
    def values(self) -> list[Value]:
        return [*self.args, *self.keywords.values()]

    @property
    def location(self) -> Location:
        return self.module.locate(self.node)


@dataclass(frozen=True, eq=False, slots=True)
class Record:
    """What a library call returns that only describes something, such as `click.Choice` or `Optional[int]`."""

    kind: str
    call: Call


@dataclass(frozen=True, eq=False, slots=True)
class Builtin:
    run: Callable[[Call], Value]


@dataclass(frozen=True, eq=False, slots=True)
class Bound:
    function: Value
    receiver: Value


@dataclass(frozen=True, eq=False, slots=True)
class Super:
    after: Class
    receiver: Value


_COMPARED_BY_VALUE = (*SCALARS, External, Emulated, Sentinel)
_MOST_GUESSES = 64
_MAX_PLAIN_DEPTH = 2
_MAX_PLAIN_ITEMS = 256


def alternatives(value: Value) -> tuple[Value, ...]:
    return value.options if isinstance(value, Either) else (value,)


def either(values: Iterable[Value]) -> Value:
    """The value that may be any of these."""
    found: dict[object, Value] = {}
    for value in values:
        for option in alternatives(force(value)):
            found.setdefault(identity_of(option), option)
    found.pop(id(ABSENT), None)
    options = tuple(found.values())
    if len(options) > _MOST_GUESSES and id(UNKNOWN) in found:
        # It may be anything anyway, and a loop that adds a string with each turn would take quadratic time.
        options = tuple(option for option in options if not isinstance(option, str))
    if len(options) > 1:
        return Either(options)
    return options[0] if options else UNKNOWN


def distinct(values: Iterable[Value]) -> list[Value]:
    """The values in their order, each only once."""
    return list({identity_of(value): value for value in values}.values())


def identity_of(value: Value) -> object:
    """What is equal for two values only if they are the same."""
    return (type(value), value) if isinstance(value, _COMPARED_BY_VALUE) else id(value)


def truth(value: Value) -> bool | None:
    """What `bool` surely gives, or None."""
    if isinstance(value, SCALARS):
        return bool(value)
    if isinstance(value, (Seq, Map)):
        contents = value.items if isinstance(value, Seq) else value.entries
        return bool(contents) if value.is_exact else None
    if isinstance(value, Either):
        answers = {truth(option) for option in value.options}
        return answers.pop() if len(answers) == 1 else None
    if isinstance(value, Instance):
        cls = value.cls
        is_plain = not cls or not (cls.foreign_bases() or {cls.lookup("__len__"), cls.lookup("__bool__")} - {ABSENT})
        return True if is_plain or value.native else None
    if isinstance(value, Record):
        # Any `a | b` of unknown operands is taken for a union of types, but may be a number or a set.
        return None if value.kind == "typing.Union" else True
    return True if isinstance(value, (Function, Class, Module, Bound, Builtin)) else None


def plain(value: Value, depth: int = 0) -> Value:
    """The Python data that a value surely is, or `UNKNOWN`."""
    if isinstance(value, SCALARS):
        return value
    if isinstance(value, Emulated):
        return value.plain()
    if isinstance(value, Seq) and value.is_exact and depth < _MAX_PLAIN_DEPTH and len(value.items) <= _MAX_PLAIN_ITEMS:
        items = [plain(item, depth + 1) for item in value.items]
        if UNKNOWN not in items:
            return tuple(items) if value.is_tuple else items
    return UNKNOWN


def strings(value: Value) -> tuple[str, ...] | None:
    """Every string that a collection may hold, or None where it may hold anything else."""
    if isinstance(value, Seq) and value.is_complete:
        items = [option for item in value.items for option in alternatives(item)]
        return tuple(items) if all(isinstance(item, str) for item in items) else None
    return None
