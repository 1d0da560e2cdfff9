"""Joins the parsers that a program may build into one that accepts whatever any of them does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from truedoc.commands.model import Command, Exclusion, Number, Option


def unite(commands: Sequence[Command]) -> Command:
    return reduce(_unite_two, commands)


def _unite_two(first: Command, second: Command) -> Command:
    required = {option.name for option in first.options if option.required}
    required &= {option.name for option in second.options if option.required}
    options = distinct_options(first.options + second.options)
    shapes = [[each._replace(name="", location=None) for each in side.positionals] for side in (first, second)]
    differ = None if shapes[0] == shapes[1] else "its arguments depend on something that isn't known"
    # A word that is a subcommand to one of them may be an argument to the other.
    is_mixed = bool(first.commands) != bool(second.commands) and any(shapes)
    return first._replace(
        aliases=tuple(dict.fromkeys(first.aliases + second.aliases)),
        options=tuple(option._replace(required=option.name in required) for option in options),
        commands=distinct_commands(first.commands + second.commands),
        open_options=first.open_options or second.open_options,
        takes_unknown=first.takes_unknown if first.open_options else second.takes_unknown,
        open_positionals=first.open_positionals or second.open_positionals or differ,
        open_commands=first.open_commands or second.open_commands or (differ if is_mixed else None),
        abbreviates=first.abbreviates or second.abbreviates,
        deprecated=first.deprecated and second.deprecated,
        exclusions=(*_kept_exclusions(first, second), *_kept_exclusions(second, first, shared=False)),
        unseen_options=first.unseen_options or second.unseen_options,
        screened_by=first.screened_by or second.screened_by,
        is_chain=first.is_chain or second.is_chain,
        default_command=first.default_command or second.default_command,
    )


def _kept_exclusions(own: Command, other: Command, *, shared: bool = True) -> Iterator[Exclusion]:
    """The exclusive groups of `own` that still hold once `other` is an alternative to it.

    Without `shared`, the groups that both have are left out, so that they aren't listed twice.
    """
    theirs = {each.names: each for each in other.exclusions}
    known = {each.name for each in other.options} | {each.name for each in other.positionals}
    for exclusion in own.exclusions:
        if exclusion.names in theirs:
            if shared:
                yield exclusion._replace(required=exclusion.required and theirs[exclusion.names].required)
        elif len(known.intersection(exclusion.names)) < 2:
            yield exclusion._replace(required=False)


def distinct_commands(commands: Iterable[Command]) -> tuple[Command, ...]:
    """Subcommands that share a name become one, which accepts what either does."""
    by_name: dict[str, Command] = {}
    for command in commands:
        by_name[command.name] = _unite_two(by_name[command.name], command) if command.name in by_name else command
    return tuple(by_name.values())


def distinct_options(options: Iterable[Option]) -> tuple[Option, ...]:
    """Options that share a spelling become one, which takes what either takes."""
    found: list[Option] = []
    positions: dict[str, int] = {}
    for option in options:
        position = next((positions[name] for name in option.names if name in positions), len(found))
        if position == len(found):
            found.append(option)
        else:
            found[position] = _unite_options(found[position], option)
        positions |= dict.fromkeys(option.names, position)
    return tuple(found)


def _unite_options(first: Option, second: Option) -> Option:
    has_choices = first.choices is not None and second.choices is not None
    return first._replace(
        names=tuple(dict.fromkeys(first.names + second.names)),
        arity=first.arity if first.arity == second.arity else None,
        choices=tuple(dict.fromkeys((*(first.choices or ()), *(second.choices or ())))) if has_choices else None,
        required=first.required and second.required,
        default=first.default if first.default == second.default else None,
        deprecated=first.deprecated and second.deprecated,
        inherited=first.inherited or second.inherited,
        exits=first.exits or second.exits,
        takes_rest=first.takes_rest or second.takes_rest,
        number=_unite_numbers(first.number, second.number),
        open_choices=first.open_choices or second.open_choices,
        destination=first.destination or second.destination,
        ignores_case=first.ignores_case or second.ignores_case,
        takes_dashes=first.takes_dashes or second.takes_dashes,
        variants=tuple(dict.fromkeys(first.variants + second.variants)) if first.variants and second.variants else (),
        is_section=first.is_section and second.is_section,
        open_fields=first.open_fields or second.open_fields,
    )


def _unite_numbers(first: Number | None, second: Number | None) -> Number | None:
    if first is None or second is None:
        return None
    return Number(
        "int" if first.kind == second.kind == "int" else "float",
        None if first.least is None or second.least is None else min(first.least, second.least),
        None if first.most is None or second.most is None else max(first.most, second.most),
    )
