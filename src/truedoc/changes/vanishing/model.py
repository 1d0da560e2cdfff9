"""The roles in which source spells a word, and a word that has vanished."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.findings import Related

Kind = Literal[
    "hook",
    "option",
    "command",
    "route",
    "variable",
    "class",
    "function",
    "method",
    "field",
    "constant",
    "parameter",
    "attribute",
    "key",
    "string",
]
"""What the code offers to its users, the most telling first.

- `hook`: a function or method with no body, which others implement.
- `field`: an attribute that the class's body declares, as settings classes do. Any other is an `attribute`.
- `variable`: of the environment.
- `string`: one that is registered, listed or compared with, such as a backend's name.
"""

Use = Literal["member", "keyword", "borrowed", "passed", "setting", "value", "piece"]
"""How else the code may have a word.

- `member`: it reads an attribute of this name.
- `keyword`: it passes a keyword argument.
- `borrowed`: it takes the name from another package.
- `passed`: it hands the option or variable to another program.
- `setting`: a settings file or a call of `dict` has it, which may be a use or a definition.
- `value`: any other whole string, such as a default. It may name anything, so changing it takes nothing away.
- `piece`: a string that is joined to others, as in `f"SHOP_{name}"`.
"""

Role = Kind | Use

PYTHON_NAMES: frozenset[Role] = frozenset({"hook", "class", "function", "method", "field", "attribute", "constant"})
STRINGS: frozenset[Role] = frozenset({"key", "string", "command", "variable", "value"})
OWNED: frozenset[Role] = frozenset({"hook", "method", "field", "parameter"})
"""Roles in which a word may vanish from one class or function and stay in another."""
ANY_KEYWORD = "**"
"""The word of a `**kwargs` parameter."""
HOLE = "{}"
"""Stands for a parameter in a route."""


class Spelling(NamedTuple):
    """One place where the source has a word."""

    word: str
    role: Role
    path: str
    line: int
    owner: str = ""
    """The class of a member, the function of a parameter, the callee of a string, or what an attribute is read from."""
    is_firm: bool = True
    """False where the word may as well be another's, as a key of some dict may. Only a rename then shows it as ours."""


class Vanished(NamedTuple):
    """A word that the base revision offered, and that nothing supplies any more."""

    word: str
    """An option has its dashes. A route is its path, with `{}` for each parameter."""
    kind: Kind
    was: Spelling
    """Where the base revision had it."""
    edit: Related
    successor: str | None
    """The word that took its place, where the diff shows a rename."""
    has_namesake: bool
    """The code has or had the word in another role too, so a bare mention may mean that."""
    is_orphan: bool
    """Its class went too, so only a page about that class can mean it."""
    rivals: frozenset[str]
    """The last names of unrelated classes and functions that still have a member or a parameter of this name."""
    owners: frozenset[str]
    """The last names of all the classes and functions that had it."""
    siblings: frozenset[str]
    """The other words that the same file and owner offered in the same role."""
