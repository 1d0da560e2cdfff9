"""Judges the value that a command line gives an option or a positional argument."""

from __future__ import annotations

import re
from typing import Literal

from truedoc.commands.model import Number, Option, Positional
from truedoc.commands.tokens import is_metavariable
from truedoc.context.lexicon.values import NUMBER_SLOTS
from truedoc.context.stand_ins import has_stand_in
from truedoc.text.regex import regex

Verdict = Literal["good", "choice", "number", "range"]
"""The value is good, or it is none of the choices, no number of the right kind, or out of range."""

_MEANT_LITERALLY = regex(r"[+-]?(?!0[xob])\.?\d[\d.,]*(?:[eE][+-]?\d+|[A-Za-z%]{0,3})|[A-Za-z][a-z]{2,}")
"""A quantity or one plain word: `2.5`, `1e5`, `0,1`, `10k`, `auto`. Not `num_gpus`, `n`, `1-8` or `8/16`."""


def judge(argument: Option | Positional, value: str, *, is_snapshot: bool) -> Verdict | None:
    """What the parser makes of a value. None where it isn't checked, or where it may be a placeholder."""
    if not value or value.startswith(("[", "(")):
        return None
    if argument.ignores_case and value.casefold() in map(str.casefold, argument.choices or ()):
        return "good"
    if argument.choices is not None:
        return _judge_choice(argument.name, argument.choices, value, is_snapshot)
    return _judge_number(argument.name, argument.number, value) if argument.number else None


def _judge_choice(name: str, choices: tuple[str, ...], value: str, is_snapshot: bool) -> Verdict | None:
    numbers = {each.lstrip("+0") for each in choices if each.isdigit()}
    if value in choices or (value.lstrip("+").isdigit() and value.lstrip("+0") in numbers):
        return "good"
    lowered = {each.lower() for each in choices}
    # Help doesn't say whether case matters, or whether a list may be given.
    if is_snapshot and set(value.lower().split(",")) <= lowered:
        return "good"
    is_placeholder = value.lower() not in lowered and (is_metavariable(value) or "/" in value)
    is_own_name = value.strip("<>").replace("-", "_") == name.lstrip("-").replace("-", "_")
    return None if is_placeholder or is_own_name else "choice"


def _judge_number(name: str, number: Number, value: str) -> Verdict | None:
    try:
        amount = int(value) if number.kind == "int" else float(value)
    except ValueError:
        return None if _stands_for_a_number(name, value) else "number"
    is_low = number.least is not None and amount < number.least
    is_high = number.most is not None and amount > number.most
    return "range" if is_low or is_high else "good"


def _stands_for_a_number(name: str, value: str) -> bool:
    """Whether the reader is meant to put a number in the word's place, as in `--num-epochs epochs`."""
    if not _MEANT_LITERALLY.fullmatch(value) or ".." in value or is_metavariable(value) or has_stand_in(value):
        return True
    word = value.lower()
    parts = [part for part in re.split(r"[\W_]+", name.lower()) if len(part) > 1]
    return word in NUMBER_SLOTS or any(part in word or word in part for part in parts)
