"""Which rule wins a place where two describe the same mistake."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache

from truedoc.rules.catalogue import card_of, expand


def outranking(rule: str, among: Collection[str]) -> set[str]:
    """Those of some rules that win a place from this one.

    They are its `declared_rivals`, less any that yields to this very rule by name. So a rule may yield to a family of
    which one member yields back, and the two don't cancel each other's findings.
    """
    return {other for other in declared_rivals(rule).intersection(among) if rule not in card_of(other).traits.yields_to}


def is_plainly_outranked(rule: str, *, by: str) -> bool:
    """Whether the rule yields to the other, and that one doesn't even yield to its family."""
    return by in declared_rivals(rule) and rule not in declared_rivals(by)


def are_rivals(one: str, other: str) -> bool:
    return other in declared_rivals(one) or one in declared_rivals(other)


@cache
def declared_rivals(rule: str) -> frozenset[str]:
    """The other rules that its `yields_to` stands for."""
    return frozenset(expand(card_of(rule).traits.yields_to) - {rule})
