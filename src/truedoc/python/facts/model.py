"""What one module states. Expressions are kept as their source text; one that is very long is kept as `...`."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from truedoc.syntax.python.nodes import TypeParameter
from truedoc.syntax.python.parameters import ParameterKind
from truedoc.text import Location


class Call(NamedTuple):
    """A call, or a decorator with or without brackets."""

    callee: str
    arguments: tuple[str, ...]
    """An unpacked one keeps its `*`."""
    keywords: dict[str, str]
    """An unpacked mapping is under `**`."""
    has_brackets: bool = True


class Parameter(NamedTuple):
    name: str
    kind: ParameterKind
    default: str | None
    annotation: str | None
    location: Location

    @property
    def is_variadic(self) -> bool:
        """Whether it is `*args` or `**kwargs`."""
        return self.kind.startswith("var-")


class Deprecation(NamedTuple):
    message: str
    """The literal parts of what the code says; may be empty."""
    location: Location
    parameter: str = ""
    """The parameter or keyword whose use sets it off. Empty where it is unconditional."""
    note: str | None = None
    """The words of a docstring or page, where the mark is theirs and not the code's."""


class Forward(NamedTuple):
    """A call that is handed a function's `**kwargs`."""

    callee: str
    """Such as `super().__init__`, `self.send` or `connect`. `...` for a local variable, or what is computed."""
    positional: int
    keywords: tuple[str, ...]
    """Those that it passes itself."""
    star: str
    """What it unpacks with `*`; empty for nothing."""
    parameters: dict[str, str]
    """The function's own parameters that it passes as they came, by position or keyword."""
    is_certain: bool = False
    """Every path makes this call, or raises."""


class Handover(NamedTuple):
    """A call that is handed a function's `kwargs` as one argument."""

    callee: str
    key: str
    """The argument's keyword, or its position in digits."""
    is_certain: bool


class KwargsUse(NamedTuple):
    """What a function does with its `**kwargs`, and with the copies that it makes of them."""

    kept_parameters: dict[str, str]
    """The attributes of `self` that are set from a parameter, each with that parameter. Empty unless `stored`."""
    keys: tuple[str, ...] = ()
    """The keys that it pops, reads or tests for."""
    forwards: tuple[Forward, ...] = ()
    handovers: tuple[Handover, ...] = ()
    stored: tuple[str, ...] = ()
    """The attributes of `self` that it keeps them in."""
    needed: tuple[str, ...] = ()
    """The keys that it only ever reads as `kwargs["key"]`."""
    refused: tuple[str, ...] = ()
    """The keys that it only tests for, to raise."""
    refuses_rest: bool = False
    """Every path raises if any key is left."""
    complains: bool = False
    """Some path raises or warns if any key is left."""
    is_exhaustive: bool = False
    """Every path forwards them, or raises if any key is left."""
    adds_keys: bool = False
    """It may merge them with others, such as defaults."""
    is_listed: bool = False
    """It reads keys that it doesn't name, as in a loop."""
    is_replaced: bool = False
    """What it forwards or tests may be another mapping by then."""
    is_lost: bool = False
    """It does something with them that isn't followed, so any key may be welcome."""

    @property
    def escapes(self) -> bool:
        """Whether it does more than to take keys by name, and to forward or refuse the rest on every path."""
        is_partial = bool(self.forwards) and (self.is_replaced or not self.is_exhaustive)
        return self.is_lost or self.is_listed or is_partial or bool(self.handovers or self.stored)


class Function(NamedTuple):
    name: str
    location: Location
    """The place of its name."""
    parameters: tuple[Parameter, ...]
    returns: str | None
    decorators: tuple[Call, ...]
    is_async: bool
    is_generator: bool
    is_placeholder: bool
    """Its body is only `...`, `pass`, a docstring or a `raise`."""
    docstring: tuple[int, int] | None
    """The offsets of the literal."""
    kwargs: KwargsUse | None
    raises: tuple[str, ...]
    """The exceptions that its own `raise` statements name; an empty string for a bare `raise`."""
    deprecations: tuple[Deprecation, ...]
    """The deprecation warnings in its body."""
    returned: tuple[str, ...]
    """What its `return` statements give: a name, `callee()` for a call of one, or else `...`."""
    changes: tuple[str, ...]
    """The parameters that it assigns to, and `parameter.attribute` for what it sets on one; `*` is any attribute."""
    locals: tuple[str, ...]
    """The local names that it returns a call of, which hide the module's."""
    inner: tuple[Function | Class, ...]
    """What its body defines."""
    type_parameters: tuple[TypeParameter, ...] = ()

    @property
    def is_overload(self) -> bool:
        return any(each.callee.endswith("overload") for each in self.decorators)

    @property
    def is_accessor(self) -> bool:
        """Whether it adds to an earlier definition of its name, as one under `@size.setter` does."""
        return any(each.callee.startswith(f"{self.name}.") for each in self.decorators)


class Variable(NamedTuple):
    name: str
    location: Location
    annotation: str | None = None
    value: str | None = None
    """None where it is only declared. `...` where the value isn't evident, as in a loop or an unpacking."""
    call: Call | None = None
    """The value, where that is a call."""
    docstring: tuple[int, int] | None = None


class Import(NamedTuple):
    """A name that an import binds."""

    module: str
    """With its leading dots, if relative. For `import a.b`, which binds `a`, it is `a`."""
    name: str | None
    """What `from` takes out of the module: a name or `*`."""
    location: Location


class Class(NamedTuple):
    name: str
    location: Location
    bases: tuple[str, ...]
    keywords: dict[str, str]
    """Such as `metaclass` and `total`."""
    decorators: tuple[Call, ...]
    docstring: tuple[int, int] | None
    members: dict[str, tuple[Binding, ...]]
    """The names of its body, in order, each with the bindings that may be the last."""
    attributes: dict[str, tuple[Variable, ...]]
    """What its methods assign to `self` or `cls`, and its `__slots__`. One that is set from an annotated parameter has
    that annotation."""
    open_because: str | None
    """Why it may have other attributes than these, such as a `setattr` with a computed name."""
    type_parameters: tuple[TypeParameter, ...] = ()

    @property
    def methods(self) -> list[Function]:
        """Every `def` of its body, with overloads and setters each by itself."""
        return [each for bindings in self.members.values() for each in bindings if isinstance(each, Function)]


Binding: TypeAlias = Function | Class | Variable | Import


class ImportedModule(NamedTuple):
    """An import that runs, unguarded, whenever the module is imported."""

    module: str
    """With its leading dots, if relative."""
    names: tuple[str, ...]
    """What `from` takes out of it; any of them may be a submodule."""
    location: Location


class ModuleFacts(NamedTuple):
    members: dict[str, tuple[Binding, ...]]
    """Its names, each with the bindings that may be the last: several for branches, overloads and setters."""
    stars: tuple[Import, ...] = ()
    exports: tuple[str, ...] | None = None
    """`__all__`. An entry `*other` stands for the `__all__` of what `other` names; a bare `*` for a computed part."""
    deprecations: tuple[Deprecation, ...] = ()
    """Warnings that importing it gives, and those that its `__getattr__` gives for the name in `parameter`."""
    lazy_names: dict[str, str] | None = None
    """All that its `__getattr__` can serve, where that is evident, each with any module that its table names."""
    open_because: str | None = None
    """Why it may have other names than these, such as `globals()` or syntax that we can't parse."""
    docstring: tuple[int, int] | None = None
    conditional: tuple[str, ...] = ()
    """The names that it binds within an `if`, a `try` or another block, and not again after that."""


class Skeleton(NamedTuple):
    """A module's facts without its long definitions, most of which no page ever asks about."""

    facts: ModuleFacts
    """An unread definition is among the members, with no bindings: ask `bindings_in` for those of any name."""
    unread: dict[str, tuple[int, int]]
    """The offsets of each."""


class Glance(NamedTuple):
    """What a module shows without being parsed, for questions about a whole package. It may list too much."""

    defines: tuple[str, ...] = ()
    """Its top-level functions, classes and variables."""
    subclasses: tuple[tuple[str, str], ...] = ()
    """The last name of a base, and the name of the class that derives from it."""
    patches: tuple[tuple[str, str], ...] = ()
    """An attribute that it sets on something other than `self` (`*` if computed), and the last name of that thing."""
