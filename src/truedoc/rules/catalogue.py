"""Lists the rules without importing them, and loads one when it is needed."""

from __future__ import annotations

import importlib
import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from truedoc.findings import Outcome
from truedoc.rules.base import Rule

if TYPE_CHECKING:
    from truedoc.document.model import Document
    from truedoc.queries.project import Project
    from truedoc.text import Location

FAMILIES = ("snippet", "structure", "link", "api", "example", "cli", "config", "change", "site", "meta")

Check = Callable[["Document", "Project"], Iterable[Outcome]]


class LoadedRule(NamedTuple):
    name: str
    family: str
    manual: str
    traits: Rule
    check: Check | None
    check_project: Callable[[Project], Iterable[Outcome]] | None
    left_to_history: Callable[[Document, Project], Iterable[Location]] | None

    @property
    def summary(self) -> str:
        return " ".join(self.manual.partition("\n\n")[0].split())


class RuleCard(NamedTuple):
    """What the engine must know of a rule to tell whether it needs the rule's code."""

    traits: Rule
    checks_documents: bool
    checks_project: bool


known_cards: dict[str, RuleCard] = {}
"""The cache adds those that an earlier run of the same code saw, so that a warm run imports only the rules it calls."""


@cache
def rule_families() -> Mapping[str, str]:
    """Each rule's family, in the catalogue's order. A module whose name starts with `_` is no rule."""
    return {
        file.removesuffix(".py").replace("_", "-"): family
        for family in FAMILIES
        for file in sorted(os.listdir(os.path.join(os.path.dirname(__file__), family)))
        if file.endswith(".py") and not file.startswith("_")
    }


def selectable_names() -> frozenset[str]:
    return frozenset({"all", *FAMILIES, *rule_families()})


def expand(names: Iterable[str]) -> set[str]:
    """The rules that a list of rules and families stands for."""
    wanted = set(names)
    return {rule for rule, family in rule_families().items() if not wanted.isdisjoint((rule, family, "all"))}


@cache
def load_rule(name: str) -> LoadedRule:
    family = rule_families()[name]
    module = importlib.import_module(f"truedoc.rules.{family}.{name.replace('-', '_')}")
    manual = (module.__doc__ or "").strip()
    functions = (getattr(module, each, None) for each in ("check", "check_project", "left_to_history"))
    return LoadedRule(name, family, manual, module.RULE, *functions)


def card_of(name: str) -> RuleCard:
    if name not in known_cards:
        rule = load_rule(name)
        known_cards[name] = RuleCard(rule.traits, rule.check is not None, rule.check_project is not None)
    return known_cards[name]


def family_summary(family: str) -> str:
    return importlib.import_module(f"truedoc.rules.{family}").__doc__ or ""
