"""What the rules made of one file, before selection, suppression and grouping."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.engine.ledger import Ledger
from truedoc.findings import Crash, Problem, UnknownClaim
from truedoc.text import Location


class RuleProblem(NamedTuple):
    rule: str
    problem: Problem


class Suppression(NamedTuple):
    """One name of a `truedoc: ignore[...]` comment."""

    name: str
    """A rule or family; empty where the comment names none."""
    location: Location
    covers: Location


class Result(NamedTuple):
    problems: tuple[RuleProblem, ...]
    verified: dict[str, int]
    """By rule."""
    unknown: tuple[UnknownClaim, ...]
    crashes: tuple[Crash, ...]
    held: dict[str, dict[str, int]]
    """By rule and cause: the verified claims that name one."""
    suppressions: tuple[Suppression, ...] = ()
    ledger: Ledger = Ledger()
