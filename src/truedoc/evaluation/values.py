"""What an expression can stand for. Strings, numbers, booleans and None stand for themselves."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple, TypeAlias

from truedoc.syntax.python.trees import last_name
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
"""The branch that runs whatever the unknown conditions are. `Machine.branch` explains branches."""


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
    """A list, tuple, set or iterator.

    `born` is the branch in which it was made, here and in the other classes. A change from any other branch may not
    happen, and so makes the collection inexact.
    """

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
        """Marks it as one that may hold anything."""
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
    """The `table` of a collection that is made from these.

    It has one only if whatever the sources may lack comes from tables.
    """
    if incomplete := [each.table for each in sources if not each.is_complete]:
        return incomplete[0] if all(incomplete) else None
    return next((each.table for each in sources if each.table), None)


@dataclass(eq=False, slots=True)
class Lazy:
    """A value that is worked out only when something uses it, so that most imports are never followed."""

    compute: Callable[[], Value] | None
    value: Value = UNKNOWN


def force(value: Value) -> Value:
    """The value itself, or what a `Lazy` one works out to. One that needs itself is `UNKNOWN`."""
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

    @property
    def text(self) -> str:
        """Its source code. Empty for a namespace package, and for a file that can't be read."""
        return self.source.text if self.source else ""

    def locate(self, node: ast.expr | ast.stmt | ast.arg) -> Location:
        """The node's place, or that of its first line where it has several."""
        source, line = self.source, node.lineno
        assert source
        if node.end_lineno == line and node.end_col_offset is not None:
            end = source.offset_of_byte(line, node.end_col_offset)
        else:
            end = source.offset(line) + len(source.line_text(line))
        return source.location(source.offset_of_byte(line, node.col_offset), end)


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
    """Unknown code has had hold of it, and may have given it attributes. So too for a class and an instance."""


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

    @property
    def readable_lineage(self) -> list[Class]:
        """Its `lineage` without the classes whose source isn't read."""
        return [each for each in self.lineage if isinstance(each, Class)]

    @property
    def has_dataclass_fields(self) -> bool:
        """Whether it is a dataclass or extends one."""
        return any(each.is_dataclass for each in self.readable_lineage)

    def lookup(self, name: str, after: Class | None = None) -> Value:
        """The attribute from the nearest class that has it, or `ABSENT`. `after` starts as `super()` does."""
        lineage = self.lineage
        for each in lineage[lineage.index(after) + 1 :] if after and after in lineage else lineage:
            if isinstance(each, Class) and name in each.attributes:
                return force(each.attributes[name])
        return ABSENT

    def foreign_bases(self) -> list[str]:
        """The dotted names of the bases whose source isn't read. A wholly unknown base gives an empty name."""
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


@dataclass(eq=False, slots=True)
class Instance:
    """An object. `cls` is None where its class isn't in the code that is read."""

    cls: Class | None
    born: int
    attributes: dict[str, Value] = field(default_factory=dict)
    native: Native | None = None
    is_open: bool = False
    external_classes: tuple[str, ...] = ()
    """Where a stand-in made it with all its attributes: the dotted names of its class and of that class's bases."""


def native_of(value: Value) -> Native | None:
    """The part of an object that a library provides. None for any other value."""
    return value.native if isinstance(value, Instance) else None


class Call(NamedTuple):
    """The arguments of one call, and where it is written."""

    args: list[Value]
    keywords: dict[str, Value]
    module: Module
    node: ast.expr | ast.stmt
    is_partial: bool = False
    """There may be further arguments, from a `*` or `**` that isn't known."""
    unpacked: tuple[Value, ...] = ()
    """What was given with `**`. Its entries are among `keywords`, and may be `UNKNOWN` there if they may be missing."""

    def get(self, name: str, position: int | None = None, default: Value = None) -> Value:
        """The argument with this keyword or position. Pass `""` as the name of one that takes no keyword."""
        if position is not None and position < len(self.args):
            return self.args[position]
        return self.keywords.get(name, UNKNOWN if self.is_partial else default)

    def given(self, *args: Value) -> Call:
        """A call in the same place with other arguments."""
        return Call(list(args), {}, self.module, self.node)

    @property
    def name(self) -> str:
        """The last name of the callee as it is written: `setup` for `setuptools.setup()`. Empty where it has none."""
        return last_name(self.node)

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
    """A callable whose behaviour truedoc supplies."""

    run: Callable[[Call], Value]


@dataclass(frozen=True, eq=False, slots=True)
class Bound:
    """A method with the object or class that it was taken from."""

    function: Value
    receiver: Value


@dataclass(frozen=True, eq=False, slots=True)
class Super:
    """What `super()` gives inside a method of the class `after`."""

    after: Class
    receiver: Value
