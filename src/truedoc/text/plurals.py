"""Nouns that agree with a number, for messages."""


def noun_for(number: int, noun: str) -> str:
    """The noun as it stands after the number: `file` for 1, and `files` for any other."""
    return noun if number == 1 else f"{noun}s"


def counted(number: int, noun: str) -> str:
    """The number with its noun: `1 file`, `1,200 files`."""
    return f"{number:,} {noun_for(number, noun)}"
