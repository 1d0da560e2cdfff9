"""Config keys as a page writes them, before anything is known of the project."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from truedoc.text import Fragment

Origin = Literal["example", "reference", "mention"]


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
