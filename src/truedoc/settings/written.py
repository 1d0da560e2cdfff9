"""Config keys as a page writes them, before anything is known of the project."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal

from truedoc.syntax.data.tree import Mapping, Node, Scalar, Sequence
from truedoc.text import Fragment
from truedoc.text.regex import regex

Origin = Literal["example", "reference", "mention"]

Form = Literal["data", "dict", "assignments", "stores", "command", "overrides"]
"""How an example writes its keys.

- `data`: JSON, YAML, TOML or INI.
- `dict`, `assignments`, `stores`: in Python, as `{"size": 8}`, `SIZE = 8` and `app.conf.size = 8`.
- `command`, `overrides`: on a command line, as `shop config size 8` and `shop open size=8`.
"""

MOST_KEYS = 5000
"""Of one block. The mappings beyond are left out."""

MOST_SIBLINGS = 60
"""So many of the keys beside one are asked whether its mapping is the project's."""
KEY_NAME = regex(r"[A-Za-z][\w-]+")
"""The keys that are checked. Any other is a placeholder, a path or a framework's own, such as `_target_`."""
_ENDS_OF_INTERPOLATIONS = ("}", " }", "|", " |", ">", ")s")


@dataclass(eq=False, slots=True)
class Setting:
    name: str
    text: Fragment
    value: tuple[Fragment, str | int | float | bool | None] | None = None
    """The scalar that an example gives it."""
    children: list[list[Setting]] = field(default_factory=list)
    """The mapping under it, or each mapping in its list."""
    default: Fragment | None = None
    """The default that the page states."""
    is_marked_deprecated: bool = False
    """Its reference entry says that it is deprecated."""
    holds_list: bool = False
    is_cut: bool = False
    """The mapping under it is left out, since its block is too large."""


@dataclass(eq=False, slots=True)
class Group:
    """Keys that stand together: a mapping, the rows of a table, sibling headings."""

    settings: list[Setting]
    origin: Origin
    holder: str = ""
    """The option, variable, heading or key that they belong to, with underscores."""
    is_data_block: bool = False
    is_called_settings: bool = False
    """A header, heading or lead-in speaks of settings or configuration."""
    form: Form = "data"
    owner: str | None = None
    """The section, file or command that makes them the project's by its name: `[tool.shop]`, `shop.toml`."""


def mappings_in(node: Node, budget: list[int] | None = None) -> list[list[Setting]]:
    """The keys of a mapping, or of each mapping in a list. `budget` holds how many more may be read."""
    budget = budget or [MOST_KEYS]
    if isinstance(node, Sequence):
        return [each for item in node.items for each in mappings_in(item, budget)]
    if not isinstance(node, Mapping) or not node.entries or budget[0] <= 0:
        return []
    budget[0] -= len(node.entries)
    settings = []
    for name, key, value in node.entries:
        scalar = (value.text, value.value) if isinstance(value, Scalar) else None
        setting = Setting(name, key, scalar, holds_list=isinstance(value, Sequence))
        setting.is_cut = budget[0] <= 0 and isinstance(value, Mapping)
        setting.children = mappings_in(value, budget)
        settings.append(setting)
    return [settings]


def is_reused(setting: Setting) -> bool:
    """Whether the key has an anchor, or the page interpolates it: `${size}`, `{size}`, `%(size)s`, `!ref <size>`."""
    page = setting.text.source.text
    if page.startswith(": &", setting.text.end):
        return True
    if not any(setting.name + end in page for end in _ENDS_OF_INTERPOLATIONS):
        return False
    name = re.escape(setting.name)
    interpolation = (
        rf"\$\{{(?:[\w.]{{0,200}}[.:])?{name}\}}|!\w+ [^\n]{{0,200}}<{name}>|%\({name}\)s|\{{ ?{name} ?[}}|]"
    )
    return re.search(interpolation, page) is not None
