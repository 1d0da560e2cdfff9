"""Expands the shorthand in which tox writes the names of environments, such as `py3{10-12}-{unit,lint}`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product

from truedoc.text.regex import regex

ANY_NAME = "*"
"""Stands for names that are too many to list."""
MOST_NAMES = 5000
_ENTRY = regex(r"(?:\{[^{}\n]*+\}|[^,{}\n])++")
_GROUP = regex(r"\{([^{}]*)\}")
_RANGE = regex(r"(\d{1,6})?-(\d{1,6})?")
_LONGEST_ENTRY = 1000
_LONGEST_RANGE = 200
_OPEN_RANGE = 30
"""How many numbers a range with one end is taken to hold. tox stops at the newest Python that it knows."""


def expanded_names(text: str) -> list[str]:
    """The names in a list such as `py3{10-12}-{a,b}, lint`."""
    names = (name for entry in _ENTRY.findall(text) for name in _variants(entry))
    return list(filter(None, islice(names, MOST_NAMES)))


def _variants(entry: str) -> Iterator[str]:
    if len(entry) > _LONGEST_ENTRY:
        return iter([ANY_NAME])
    # Splitting leaves the insides of the braces at the odd places.
    choices = [_choices(piece) if index % 2 else [piece] for index, piece in enumerate(_GROUP.split(entry))]
    return ("".join(variant).replace(" ", "").strip() for variant in product(*choices))


def _choices(group: str) -> list[str]:
    choices: list[str] = []
    for choice in map(str.strip, group.split(",")):
        ends = _RANGE.fullmatch(choice)
        if ends and any(ends.groups()):
            choices += range_of_factors(*(int(end) if end else None for end in ends.groups()))
        else:
            choices.append(choice)
    return choices


def range_of_factors(start: int | None, stop: int | None) -> list[str]:
    """The numbers that a range such as `{10-12}` stands for, both ends included. One end may be left out."""
    first = max((stop or 0) - _OPEN_RANGE, 0) if start is None else start
    last = first + _OPEN_RANGE if stop is None else stop
    numbers = range(min(first, last), max(first, last) + 1)
    return [ANY_NAME] if abs(last - first) > _LONGEST_RANGE else list(map(str, numbers))
