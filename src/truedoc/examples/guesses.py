"""How sure we are of what a name in an example means."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.findings.grounds import Grounds


class Guess(NamedTuple):
    """A reading of a name that the block doesn't settle by importing or binding it."""

    reason: str
    """Why it may mean something else, as a clause."""
    support: str | None = None
    """What speaks for this reading, whatever the name is then used for."""
    cause: str | None = None
    """As in `Grounds.cause`, for a guess that many pages may share."""
    basis: Literal["page", "convention", "contested"] = "page"
    """A `convention` is what other examples mean by the name. It is `contested` where many mean something else."""


def bare_reason(guess: Guess | None) -> str | None:
    """The reason of a guess that has no support. Nothing should be built on such a guess."""
    return guess.reason if guess and not guess.support else None


def weaker(first: Guess | None, second: Guess | None) -> Guess | None:
    """The less certain of two guesses, which is the one that counts for a claim that rests on both."""
    return second if first is None or (first.support and bare_reason(second)) else first


def with_guess(grounds: Grounds, guess: Guess | None) -> Grounds:
    """The grounds with the guess as a doubt, and its support as a witness."""
    if guess is None:
        return grounds
    return grounds.doubted("referent", guess.reason).witnessed("source", guess.support).among(guess.cause)
