"""Applies suppression comments to problems, and finds the comments that are of no use."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from truedoc.engine.results import RuleProblem, Suppression
from truedoc.engine.rivals import are_rivals, declared_rivals
from truedoc.engine.spans import Spans
from truedoc.engine.undecided import Undecided
from truedoc.findings import Problem
from truedoc.rules.catalogue import card_of, expand, selectable_names
from truedoc.text import Location
from truedoc.text.suggest import Likeness, did_you_mean, nearest


def suppress(
    problems: list[RuleProblem],
    comments: set[Suppression],
    selected: frozenset[str],
    undecided: Undecided,
    *,
    raw: list[RuleProblem],
) -> list[RuleProblem]:
    """The problems that no comment covers, and one for each comment that is sure to cover none.

    `raw` are the problems before their overlaps were settled.
    """
    if not comments:
        return problems
    taken_over = list(_taken_over(problems, raw))
    places = [(rule, problem.location) for rule, problem in problems]
    found_at = _by_file_and_rule([*places, *((giver, taker.problem.location) for giver, taker in taken_over)])

    def is_used(comment: Suppression) -> bool:
        keys = ((comment.location.path, rule) for rule in expand([comment.name]))
        return any(found_at[key].start_within(comment.covers) for key in keys if key in found_at)

    proved_at = _by_file_and_rule((rule, problem.location) for rule, problem in problems if not problem.grounds.doubts)

    @cache
    def open_places(rule: str, path: str) -> Spans:
        """Where it couldn't tell, apart from where a more specific rule would win the place whatever it said."""
        won = [proved_at[path, other] for other in declared_rivals(rule) if (path, other) in proved_at]
        return Spans(place for place in undecided.places(rule, path) if not any(each.overlap(place) for each in won))

    def may_be_used(comment: Suppression) -> bool:
        rules = sorted(expand([comment.name]) & selected)
        return any(open_places(rule, comment.location.path).overlap(comment.covers) for rule in rules)

    idle = [each for each in sorted(comments) if each.name != "unused-suppression" and not is_used(each)]
    unused = [waste for each in idle if (waste := _unused(each, selected)) and not may_be_used(each)]
    covers = [(rule, comment.covers) for comment in comments for rule in expand([comment.name])]
    covered = _by_file_and_rule([*covers, *_stand_ins(problems, idle, undecided)])

    def is_covered(rule: str, place: Location) -> bool:
        return (place.path, rule) in covered and covered[place.path, rule].hold_start_of(place)

    inherited = {(rule, each.location) for giver, (rule, each) in taken_over if is_covered(giver, each.location)}

    def is_left(found: RuleProblem) -> bool:
        key = found.rule, found.problem.location
        return not is_covered(*key) and key not in inherited

    return list(filter(is_left, [*problems, *(RuleProblem("unused-suppression", each) for each in unused)]))


def _by_file_and_rule(places: Iterable[tuple[str, Location]]) -> dict[tuple[str, str], Spans]:
    listed: defaultdict[tuple[str, str], list[Location]] = defaultdict(list)
    for rule, place in places:
        listed[place.path, rule].append(place)
    return {key: Spans(each) for key, each in listed.items()}


def _taken_over(problems: list[RuleProblem], raw: list[RuleProblem]) -> Iterator[tuple[str, RuleProblem]]:
    """Each inferred problem that won its place from a rule which `hands_over`, paired with that rule's name.

    Which of the two reports it differs between versions of truedoc, so a comment may name either.
    """
    givers = {rule for rule in {found.rule for found in raw} if card_of(rule).traits.hands_over}
    given_at = _by_file_and_rule((rule, problem.location) for rule, problem in raw if rule in givers)
    for found in problems:
        place = found.problem.location
        for giver in givers if found.problem.grounds.doubts else ():
            given = given_at.get((place.path, giver))
            if given and are_rivals(found.rule, giver) and given.overlap(place):
                yield giver, found


def _stand_ins(
    problems: list[RuleProblem], idle: list[Suppression], undecided: Undecided
) -> Iterable[tuple[str, Location]]:
    """The problems that may stand only because history isn't there to give their place to a suppressed rule."""
    covered = _by_file_and_rule((each.name, each.covers) for each in idle if expand([each.name]) == {each.name})
    named_in: defaultdict[str, list[str]] = defaultdict(list)
    for path, rule in covered:
        named_in[path].append(rule)

    @cache
    def left_to_history(rule: str, path: str) -> Spans:
        return Spans(undecided.left_to_history(rule, path))

    for rule, problem in problems:
        place = problem.location
        for other in named_in.get(place.path, ()) if problem.grounds.doubts else ():
            is_suppressed = are_rivals(rule, other) and covered[place.path, other].hold_start_of(place)
            if is_suppressed and left_to_history(other, place.path).overlap(place):
                yield rule, place


def _unused(comment: Suppression, selected: frozenset[str]) -> Problem | None:
    """The problem of a comment that covers nothing. None where not all the rules that it names have run."""
    name, location = comment.name, comment.location
    if not name:
        return Problem(location, "this suppression names no rule", name, "write `truedoc: ignore[rule] reason`")
    if name not in selectable_names():
        suggestion = did_you_mean(nearest(name, selectable_names(), cutoff=Likeness.FAINT))
        return Problem(location, f"there is no rule or family `{name}`", name, suggestion)
    rules = expand([name])
    expected = {rule for rule in rules if card_of(rule).traits.default == "on"} if len(rules) > 1 else rules
    if expected and expected <= selected:
        return Problem(location, f"`{name}` finds nothing to suppress here", name, "remove it")
    return None
