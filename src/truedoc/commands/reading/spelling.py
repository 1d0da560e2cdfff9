"""Finds the option that a word names."""

from __future__ import annotations

from collections.abc import Sequence

from truedoc.commands.model import Command, Option
from truedoc.commands.reading.styles import Traits


def named(options: Sequence[Option], name: str, traits: Traits) -> Option | None:
    """The option with this whole name, in any spelling that the style allows."""
    if exact := next((each for each in options if name in each.names), None):
        return exact
    if traits.spelling == "fire":
        return _for_fire(options, name)
    if traits.spelling == "exact":
        return None
    wanted = _normal(name, traits)
    return next((each for each in options if any(_normal(own, traits) == wanted for own in each.names)), None)


def subcommand_named(group: Command, name: str, traits: Traits) -> Command | None:
    exact = group.subcommand(name)
    if exact or traits.spelling != "underscores":
        return exact
    wanted = _normal(name, traits)
    return next((each for each in group.commands if _normal(each.name, traits) == wanted), None)


def starting_with(options: Sequence[Option], prefix: str) -> list[Option]:
    """The options that an abbreviation may stand for."""
    return [each for each in options if any(name.startswith(prefix) for name in each.names)]


def holding_field(options: Sequence[Option], name: str, traits: Traits) -> Option | None:
    """The option with unlisted fields, of which `name` may be one: `--till` for `--till.float`."""
    holders = [each for each in options if each.open_fields]
    wanted = _normal(name, traits)
    return next(
        (each for each in holders if any(wanted.startswith(f"{_normal(own, traits)}.") for own in each.names)), None
    )


def _normal(name: str, traits: Traits) -> str:
    if traits.spelling == "underscores":
        return name.replace("_", "-")
    return name.removeprefix("-").removeprefix("-") if traits.spelling == "dashes" else name


def _for_fire(options: Sequence[Option], name: str) -> Option | None:
    """The option that Fire takes a name for.

    It allows any number of dashes, `-` for `_`, `no` before a name, and a name's first letter.
    """
    key = name.lstrip("-").replace("-", "_")
    names = (f"--{key}", f"--{key.removeprefix('no')}")
    exact = (each for wanted in names for each in options if wanted in each.names)
    initials = (each for each in options if len(key) == 1 and each.name[2:].startswith(key))
    return next(exact, None) or next(initials, None)
