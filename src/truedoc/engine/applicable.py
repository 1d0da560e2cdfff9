"""Which rules have something to look at in a document, and how much they may say of one file."""

from __future__ import annotations

import dataclasses
from collections.abc import Collection
from functools import lru_cache
from itertools import compress
from operator import attrgetter

from truedoc.document.model import Document
from truedoc.rules.base import Rule
from truedoc.rules.catalogue import Check, LoadedRule, card_of, load_rule, rule_families

MAX_FINDINGS = 5_000
"""The most that one rule may report in one file."""

_PARTS = (*(field.name for field in dataclasses.fields(Document) if field.default == ()), "has_names")
_parts_of = attrgetter(*_PARTS)


def rule_set(names: Collection[str]) -> str:
    """A set of rules in the form that `check_file` takes: hexadecimal, with a bit for each rule.

    It is short because it is a part of every file's key in the cache.
    """
    return f"{sum(1 << index for index, name in enumerate(rule_families()) if name in names):x}"


def applicable(rules: str, document: Document) -> list[tuple[LoadedRule, Check]]:
    """The rules of a `rule_set` that have something to look at in the document."""
    return _applicable(rules, document.page.is_history, tuple(map(bool, _parts_of(document))))


@lru_cache(maxsize=4096)
def _applicable(rules: str, is_history: bool, has_parts: tuple[bool, ...]) -> list[tuple[LoadedRule, Check]]:
    present = set(compress(_PARTS, has_parts))
    names = sorted(name for index, name in enumerate(rule_families()) if int(rules, 16) >> index & 1)
    wanted = (name for name in names if _applies(card_of(name).traits, is_history, present))
    return [(rule, rule.check) for rule in map(load_rule, wanted) if rule.check]


def _applies(traits: Rule, is_history: bool, present: set[str]) -> bool:
    if traits.skips_history and is_history:
        return False
    return not traits.needs or not present.isdisjoint(traits.needs)
