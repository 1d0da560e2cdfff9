"""Picks values out of the arguments of programs that have no parser in the repository."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from truedoc.syntax.shell.model import Word

_MOST_VALUES = 20


def part_of(word: Word, start: int, end: int | None = None) -> Word:
    """A piece of a word's value as a word of its own, such as the `a.txt` of `--file=a.txt`."""
    content = word.content[start:end]
    return replace(word, code=content, start=0, end=len(content), value=content.text, pieces=((0, len(content)),))


def with_options(arguments: Sequence[Word]) -> Iterator[tuple[str | None, Word]]:
    """Each word that is no option, with the option that it follows or is joined to by `=`.

    Whether that option takes a value is for the caller to know.
    """
    option = None
    for word in arguments:
        name, equals, _ = word.value.partition("=")
        if not name.startswith("-"):
            yield option, word
        elif equals:
            yield name, part_of(word, len(name) + 1)
        option = name if name.startswith("-") and not equals else None


def values_of(arguments: Sequence[Word], options: Container[str]) -> list[Word]:
    """The values of these options, each of which takes one."""
    return [word for option, word in with_options(arguments) if option is not None and option in options]


def before_separator(arguments: Sequence[Word]) -> list[Word]:
    """The words before any `--`. A runner passes the rest on to what it runs."""
    return list(takewhile(lambda word: word.value != "--", arguments))


def values_after(arguments: Sequence[Word], index: int) -> list[Word]:
    """The words between the option at this index and the next option."""
    following = arguments[index + 1 : index + 1 + _MOST_VALUES]
    return list(takewhile(lambda word: not word.value.startswith("-"), following))
