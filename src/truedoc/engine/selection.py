"""Which rules a run reports, by ruff's precedence: flags over settings, and a rule over its family."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from truedoc.config.schema import Config
from truedoc.engine.options import Options
from truedoc.engine.rivals import declared_rivals
from truedoc.findings.grounds import Confidence
from truedoc.rules.catalogue import FAMILIES, card_of, expand, rule_families


def select_rules(config: Config, options: Options) -> frozenset[str]:
    return _select(config, options, lambda name: _is_default(name, options))


def lowest_confidence(rule: str, config: Config, options: Options) -> Confidence:
    """The lowest confidence at which a rule is reported: the flag's, any for a rule that is named, or the setting's."""
    if options.min_confidence:
        return options.min_confidence
    from_settings = (*(config.select or ()), *config.extend_select)
    named = (*(from_settings if options.select is None else options.select), *options.extend_select)
    return "possible" if rule in named else config.min_confidence


def may_run(config: Config, options: Options) -> frozenset[str]:
    """The selected rules, and those that are off only by their own default. It imports none."""
    return _select(config, options, lambda name: True)


def _select(config: Config, options: Options, is_default: Callable[[str], bool]) -> frozenset[str]:
    possible = set(rule_families()) - _idle(options)
    if options.select is not None:
        return frozenset(_amend(set(), options.select + options.extend_select, options.ignore) & possible)
    chosen = set(filter(is_default, possible)) if config.select is None else set()
    chosen = _amend(chosen, (config.select or ()) + config.extend_select, config.ignore)
    return frozenset(_amend(chosen, options.extend_select, options.ignore) & possible)


def _is_default(rule: str, options: Options) -> bool:
    return card_of(rule).traits.default in (("on", "since") if options.since else ("on",))


def _idle(options: Options) -> set[str]:
    """The rules that have nothing to look at."""
    return expand(family for family, flag in (("change", options.since), ("site", options.site)) if flag is None)


def _amend(chosen: set[str], added: Iterable[str], removed: Iterable[str]) -> set[str]:
    """The chosen rules with some added and removed. `all` is applied first, then families, then single rules."""
    for level in ({"all"}, set(FAMILIES), set(rule_families())):
        chosen = (chosen | expand(level.intersection(added))) - expand(level.intersection(removed))
    return chosen


def ignored_rivals(rule: str, selected: frozenset[str], options: Options) -> frozenset[str]:
    """The default rules that aren't selected, but would still win their spans from this less specific one."""
    rivals = declared_rivals(rule) - selected - _idle(options)
    return frozenset(name for name in rivals if _is_default(name, options))
