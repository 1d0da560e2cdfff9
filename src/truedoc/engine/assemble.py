"""Turns the rules' raw results into the report: one finding for each mistake that the user wants to hear of."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import filterfalse
from typing import NamedTuple

from truedoc.config.patterns import matches
from truedoc.config.schema import Config
from truedoc.engine.allowances import allowance_test
from truedoc.engine.handover import hand_over
from truedoc.engine.plan import Plan
from truedoc.engine.results import Result, RuleProblem
from truedoc.engine.rivals import declared_rivals, outranking
from truedoc.engine.selection import lowest_confidence
from truedoc.engine.silencing import suppress
from truedoc.engine.spans import Spans
from truedoc.engine.undecided import Undecided
from truedoc.findings import Finding, Problem, Report, UnknownClaim
from truedoc.findings.grounds import LEVELS
from truedoc.rules.catalogue import card_of, expand, rule_families
from truedoc.syntax.python.invalid import blamed_module
from truedoc.text import Location


class Results(NamedTuple):
    by_file: dict[str, Result]
    project_wide: list[Result]
    of_rivals: list[Result]
    """Of rules that aren't selected. They ran only to win their spans from the less specific ones."""

    def every(self) -> list[Result]:
        return [*self.by_file.values(), *self.project_wide, *self.of_rivals]

    def mapped(self, change: Callable[[Result], Result]) -> Results:
        by_file = {path: change(result) for path, result in self.by_file.items()}
        return Results(by_file, list(map(change, self.project_wide)), list(map(change, self.of_rivals)))

    def unknown(self) -> Iterator[UnknownClaim]:
        return (claim for result in self.every() for claim in result.unknown)


class Sifted(NamedTuple):
    problems: list[RuleProblem]
    allowed: int
    """How many more the `allow` setting hides."""


def sift_problems(
    results: Results, selected: frozenset[str], config: Config, is_reported: Callable[[str], bool], undecided: Undecided
) -> Sifted:
    """The sorted problems left after overlaps, suppressions, selection, allowances and groups, in that order."""
    raw = [found for result in results.by_file.values() for found in result.problems]
    project_wide = (found for result in results.project_wide for found in result.problems)
    raw += [found for found in project_wide if is_reported(found.problem.location.path)]
    raw += [found for result in results.of_rivals for found in result.problems if found.rule not in selected]
    comments = {each for result in results.every() for each in result.suppressions if is_reported(each.location.path)}
    standing, competing = hand_over(_distinct(raw))
    problems = suppress([*standing, *_most_specific(competing)], comments, selected, undecided, raw=raw)
    is_wanted = wish_of(selected, config)
    wanted = _distinct(found for found in problems if is_wanted(found.rule, found.problem.location.path))
    left = list(filterfalse(allowance_test(config.allow), wanted))
    return Sifted(list(_grouped(left)), allowed=len(wanted) - len(left))


def assemble(results: Results, findings: Sequence[Finding], habits: set[str], plan: Plan) -> Report:
    """The report. `habits` are the reasons of those findings that are taken for a misreading of the project."""
    selected = plan.rules
    is_wanted = wish_of(selected, plan.config)

    def is_shown(finding: Finding) -> bool:
        lowest = lowest_confidence(finding.rule, plan.config, plan.options)
        return LEVELS.index(finding.confidence) <= LEVELS.index(lowest)

    withheld = tuple(filterfalse(is_shown, findings))
    return Report(
        findings=tuple(filter(is_shown, findings)),
        withheld=withheld,
        habits=tuple(sorted(habits.intersection(finding.why for finding in withheld))),
        verified_by_file={path: _by_family(result.verified, selected) for path, result in results.by_file.items()},
        unknown_claims=_unknown_claims(results.every(), lambda r, path: is_wanted(r, path) and plan.is_reported(path)),
        # These counts have no place, so a run on part of the project can't claim them.
        verified_elsewhere=tuple(_by_family(r.verified, selected) for r in results.project_wide if "" in plan.paths),
        crashes=tuple(crash for result in results.every() for crash in result.crashes),
    )


def wish_of(selected: frozenset[str], config: Config) -> Callable[[str, str], bool]:
    """A test of whether the user wants to hear of a rule in a file."""
    ignored_in = {(pattern,): expand(names) for pattern, names in config.per_file_ignores.items()}

    def is_wanted(rule: str, path: str) -> bool:
        return rule in selected and not any(rule in rules and matches(key, path) for key, rules in ignored_in.items())

    return is_wanted


def _distinct(problems: Iterable[RuleProblem]) -> list[RuleProblem]:
    """The problems sorted, and once each: a file that several pages include is checked through each of them."""
    unique: dict[tuple[Location, str, str], RuleProblem] = {}
    for found in problems:
        unique.setdefault((found.problem.location, found.rule, found.problem.subject), found)
    return [unique[key] for key in sorted(unique)]


def _most_specific(problems: list[RuleProblem]) -> list[RuleProblem]:
    """One problem for each span: that of the rule to which the others' rules `yields_to`.

    Firmer evidence comes before that order. A guess that nothing bears out gives way to any other reading of the text,
    and a miss in an open namespace to one in a closed namespace, such as a built site.
    """
    rules = {found.rule for found in problems}
    winners = {rule: outranking(rule, among=rules) for rule in rules}
    yielding = {rule: [other for other in rules if rule in declared_rivals(other)] for rule in rules}
    overlaps_firm = _overlap_test(found for found in problems if not found.problem.grounds.is_bare_guess)
    overlaps_certain = _overlap_test(found for found in problems if found.problem.grounds.is_certain_lookup)

    def gives_way(found: RuleProblem) -> bool:
        grounds, place = found.problem.grounds, found.problem.location
        if grounds.is_bare_guess:
            return overlaps_firm(place, yielding[found.rule])
        return grounds.doubt_about("namespace") is not None and overlaps_certain(place, yielding[found.rule])

    left = list(filterfalse(gives_way, problems))
    overlaps = _overlap_test(left)
    return [found for found in left if not overlaps(found.problem.location, winners[found.rule])]


def _overlap_test(problems: Iterable[RuleProblem]) -> Callable[[Location, Iterable[str]], bool]:
    """A test of whether a place overlaps one of these problems, of one of the given rules."""
    places: defaultdict[tuple[str, str], list[Location]] = defaultdict(list)
    for found in problems:
        places[found.problem.location.path, found.rule].append(found.problem.location)
    spans = {key: Spans(listed) for key, listed in places.items()}

    def overlaps(place: Location, rules: Iterable[str]) -> bool:
        return any(spans[place.path, rule].overlap(place) for rule in rules if (place.path, rule) in spans)

    return overlaps


def _grouped(problems: list[RuleProblem]) -> Iterator[RuleProblem]:
    """The problems, with each group cut down to its first, whose message tells how many there are.

    Those with a doubt are a group apart, so that a doubtful first can't hide the proved rest.
    """

    def key(rule: str, problem: Problem) -> tuple[str, str | None, bool]:
        return rule, problem.group, bool(problem.grounds.doubts)

    sizes = Counter(key(*found) for found in problems if found.problem.group)
    for rule, problem in problems:
        if not problem.group:
            yield RuleProblem(rule, problem)
        elif size := sizes.pop(key(rule, problem), 0):
            if size > 1:
                problem = problem._replace(message=f"{problem.message} ({size} {card_of(rule).traits.counts} in all)")
            yield RuleProblem(rule, problem)


def _by_family(by_rule: Mapping[str, int], selected: frozenset[str]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for rule in selected.intersection(by_rule):
        counts[rule_families()[rule]] += by_rule[rule]
    return dict(sorted((+counts).items()))


def _unknown_claims(results: Iterable[Result], is_wanted: Callable[[str, str], bool]) -> tuple[UnknownClaim, ...]:
    """The unknown claims: one for each span and family, however many of the family's rules gave up on it."""
    unique: dict[tuple[Location, str], UnknownClaim] = {}
    for result in results:
        for claim in result.unknown:
            key = claim.location, claim.family
            # Of several reasons, a module that doesn't parse is the one that the user can mend.
            if is_wanted(claim.rule, claim.location.path) and (key not in unique or blamed_module(claim.reason)):
                unique[key] = claim
    return tuple(unique[key] for key in sorted(unique))
