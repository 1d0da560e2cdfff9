"""Which rules a run reports, by ruff's precedence: flags over settings, and a rule over its family."""

from __future__ import annotations

from collections.abc import Iterable

from truedoc.config.schema import Config
from truedoc.engine.options import Options
from truedoc.rules.catalogue import FAMILIES, expand, load_rule, rule_families


def select_rules(config: Config, options: Options) -> frozenset[str]:
    idle = [family for family, flag in (("change", options.since), ("site", options.site)) if flag is None]
    possible = set(rule_families()) - expand(idle)
    if options.select is not None:
        return frozenset(_amend(set(), options.select + options.extend_select, options.ignore) & possible)
    chosen = set()
    if config.select is None:
        defaults = ("on", "since") if options.since else ("on",)
        chosen = {name for name in possible if load_rule(name).traits.default in defaults}
    chosen = _amend(chosen, (config.select or ()) + config.extend_select, config.ignore)
    return frozenset(_amend(chosen, options.extend_select, options.ignore) & possible)


def _amend(chosen: set[str], added: Iterable[str], removed: Iterable[str]) -> set[str]:
    for level in ({"all"}, set(FAMILIES), set(rule_families())):
        chosen = (chosen | expand(level.intersection(added))) - expand(level.intersection(removed))
    return chosen


def with_rivals(selected: frozenset[str]) -> frozenset[str]:
    """The rules that must run: an ignored rule still wins its spans from the less specific ones."""
    return selected.union(*(expand(load_rule(name).traits.yields_to) for name in selected))
