"""What the examples of a page use. Rules judge these records and never see a scope."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from truedoc.document.blocks import Block
from truedoc.evidence.lookup import Found, Lookup, Unknown
from truedoc.examples.guesses import Guess, bare_reason
from truedoc.examples.inventory import Inventory
from truedoc.examples.values import PageClass, Typed, Value
from truedoc.python.binding import Bound
from truedoc.python.symbols import Opaque, Symbol
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.text import Fragment, Location

Role = Literal["callee", "owner", "annotation", "value"]
"""What the code does with a name. An `owner` is one that an attribute or an item is taken from."""


class Setting(NamedTuple):
    """The circumstances of a use."""

    snippet: PythonSnippet
    block: Block | None
    """The code block, or what holds the inline code."""
    statement: ast.stmt
    is_inline: bool = False
    caught: frozenset[str] = frozenset()
    """The exceptions that the example catches or shows here. `Exception` stands for all."""
    is_deferred: bool = False
    """It stands in the body of a function."""


class NameUse(NamedTuple):
    """An import, an attribute, or a bare name that stands for something in a known package."""

    kind: Literal["module", "import", "attribute", "name"]
    """`module` is what follows `import` or `from`; `import` is a name taken out of a module."""
    name: str
    text: Fragment
    answer: Lookup[Symbol]
    """What the page itself defines is found as `Opaque`."""
    owner: Symbol | None
    """What it is taken from, unless the page defines that."""
    setting: Setting
    guess: Guess | None = None
    """Set where the owner may be something else than it seems."""
    is_via_project: bool = False
    """Its owner's type isn't known, but the owner was got from something of the project's."""
    node: ast.Attribute | None = None
    """Set for an attribute, as is `holder`."""
    holder: Value | None = None
    """The value of its owner, even where the page defines that."""
    meant_owner: str | None = None
    """The variable that has the attribute, where a module of nearly its name is written instead."""

    @property
    def location(self) -> Location:
        return self.text.location()

    @property
    def doubt(self) -> str | None:
        """Why it may be about something else, where nothing speaks for our reading."""
        return bare_reason(self.guess)

    @property
    def owner_text(self) -> str:
        """An attribute's owner as it is written: `cart.lines[0]` in `cart.lines[0].price`."""
        return self.setting.snippet.text_of(self.node.value).text if self.node else ""

    @property
    def is_untyped(self) -> bool:
        """Whether it is an attribute of something of which nothing is known."""
        return isinstance(self.holder, Opaque)

    @property
    def symbol(self) -> Symbol | None:
        return self.answer.value if isinstance(self.answer, Found) else None


class Argument(NamedTuple):
    key: int | str
    """Its position or keyword, as in `Bound.slots`."""
    location: Location
    """Of the keyword, or else of the value."""
    value: ast.expr
    typed: Typed


class CallUse(NamedTuple):
    name: str
    text: Fragment
    """The last name of the callee."""
    callee: Symbol | None
    """None where the page defines it."""
    arguments: tuple[Argument, ...]
    """Without those whose place is uncertain, such as what follows `*args`."""
    answer: Found[Bound] | Unknown
    setting: Setting
    guess: Guess | None = None
    root: str = ""
    """The name that the callee starts with: `shop` in `shop.Cart().add`."""

    @property
    def location(self) -> Location:
        return self.text.location()

    @property
    def doubt(self) -> str | None:
        """Why it may be about something else, where nothing speaks for our reading."""
        return bare_reason(self.guess)


class Unbound(NamedTuple):
    """A read of a name that is bound nowhere in reach, neither before nor after."""

    name: str
    node: ast.expr
    text: Fragment
    role: Role
    in_reach: tuple[tuple[str, Fragment], ...]
    """The names that are bound at this point, each with its place."""
    method: ast.FunctionDef | ast.AsyncFunctionDef | None
    """The method of a page's class in whose body it stands."""
    setting: Setting
    fitting: tuple[str, ...] = ()
    """The variables in reach that have the attribute which is read from it."""


class Misuse(NamedTuple):
    """A value that is awaited, called, entered, iterated over or indexed, though its type doesn't allow that."""

    text: Fragment
    message: str
    advice: str | None
    definition: Location | None
    """What gives the value its type."""
    setting: Setting
    guess: Guess | None = None
    rests_on_annotation: bool = False
    """Nothing but a declared type says what the value is."""


class ClassUse(NamedTuple):
    """A class that the page defines."""

    cls: PageClass
    setting: Setting
    guess: Guess | None
    """Set where a base may be something else than it seems."""


class EnvironmentValue(NamedTuple):
    """A literal that is assigned to an entry of `os.environ`."""

    text: Fragment
    value: object
    setting: Setting


@dataclass(eq=False, slots=True)
class Uses:
    names: list[NameUse] = field(default_factory=list)
    calls: list[CallUse] = field(default_factory=list)
    unbound: list[Unbound] = field(default_factory=list)
    environment: list[EnvironmentValue] = field(default_factory=list)
    misuses: list[Misuse] = field(default_factory=list)
    classes: list[ClassUse] = field(default_factory=list)
    inventory: Inventory = field(default_factory=Inventory)
    bound_reads: int = 0
    """How many reads of a name found a binding on the page."""
