"""How the parsers of each style differ. A trait that isn't set makes reading more lenient, or is the usual way."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.commands.model import Program, Style


class Traits(NamedTuple):
    spelling: Literal["exact", "underscores", "dashes", "fire"] = "exact"
    """What may differ from an option's name: nothing, `_` for `-`, the number of leading dashes, or all that Fire
    allows. `_` then stands for `-` in the names of subcommands too."""
    joins_letters: bool = True
    """`-abc` may be `-a -b -c`."""
    numbers_are_options: bool = False
    """`-5` is an option, unless another option takes it as its value."""
    phrases_are_words: bool = False
    """What has a space anywhere is no option, as `"--size=a b"` for a `--size` that doesn't exist."""
    values_may_be_dashed: bool = False
    """An option takes the next word as its value, whatever that looks like."""
    values_go_on_after_equals: bool = False
    """`--tags=a b` may give two values."""
    values_for_none: tuple[str, ...] = ()
    """These may stand for any value, in any case."""
    refuses_flag_values: bool = False
    """`--fast=yes` is an error."""
    refuses_surplus: bool = False
    """A word that no positional argument takes is an error."""
    rest_begins_with_a_word: bool = False
    """An argument that takes the rest of the line can't begin with an option."""
    finds_command_first: bool = False
    """A subcommand's options may stand before its name."""
    groups_run_alone: bool = False
    """A group's own arguments are for the lines that name none of its subcommands."""
    words_fill_options: bool = False
    """Positional words fill the options in order, and what is left goes to the result of the call."""
    excusing_option: str | None = None
    """Its value lists, with commas, options that needn't exist."""
    hides_opposites: bool = False
    """Its help may show only one of `--color` and `--no-color`."""


_TRAITS: dict[Style, Traits] = {
    "argparse": Traits(
        phrases_are_words=True, refuses_flag_values=True, refuses_surplus=True, rest_begins_with_a_word=True
    ),
    "click": Traits(
        numbers_are_options=True, values_may_be_dashed=True, refuses_flag_values=True, refuses_surplus=True
    ),
    "fire": Traits(spelling="fire", joins_letters=False, finds_command_first=True, words_fill_options=True),
    "cobra": Traits(values_may_be_dashed=True, finds_command_first=True),
    "clap": Traits(hides_opposites=True),
    "cyclopts": Traits(
        spelling="underscores",
        values_go_on_after_equals=True,
        values_for_none=("none", "null"),
        refuses_surplus=True,
        groups_run_alone=True,
    ),
    "cleo": Traits(
        numbers_are_options=True,
        refuses_flag_values=True,
        refuses_surplus=True,
        finds_command_first=True,
        groups_run_alone=True,
    ),
    "tyro": Traits(spelling="underscores", phrases_are_words=True, refuses_flag_values=True, refuses_surplus=True),
    "absl": Traits(
        spelling="dashes",
        joins_letters=False,
        numbers_are_options=True,
        values_may_be_dashed=True,
        excusing_option="undefok",
    ),
}


def traits_of(program: Program) -> Traits:
    traits = _TRAITS[program.style]
    # Help doesn't show that a command passes on the options that it doesn't know.
    return traits._replace(numbers_are_options=False, rest_begins_with_a_word=False) if program.is_snapshot else traits
