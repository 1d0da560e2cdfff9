"""Settles the overlaps of a problem that knows the edit which caused it.

The more specific rule still wins the place. It takes over the edit and the history that proves it, so that winning
never turns a finding into one that isn't shown.
"""

from __future__ import annotations

from collections import defaultdict

from truedoc.engine.results import RuleProblem
from truedoc.engine.rivals import is_plainly_outranked
from truedoc.findings import Problem
from truedoc.rules.catalogue import card_of


def hand_over(problems: list[RuleProblem]) -> tuple[list[RuleProblem], list[RuleProblem]]:
    """The problems that stand whatever overlaps them, and the rest, which have yet to compete."""
    givers = [index for index, found in enumerate(problems) if _hands_over(found)]
    if not givers:
        return [], problems
    by_line: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
    for index, (_, problem) in enumerate(problems):
        for line in range(problem.location.line, problem.location.end_line + 1):
            by_line[problem.location.path, line].append(index)
    rest = dict(enumerate(problems))
    standing = []
    for giver in map(rest.pop, givers):
        place = giver.problem.location
        alike = [index for index in by_line[place.path, place.line] if index in rest and _is_rival(giver, rest[index])]
        takers = [index for index in alike if _may_take_over(giver, rest[index])]
        for index in alike:
            found = rest.pop(index)
            if index in takers:
                rest[index] = RuleProblem(found.rule, _strengthened(found.problem, giver.problem))
        if not takers:
            standing.append(giver)
    return standing, list(rest.values())


def is_proved_by_an_edit(problem: Problem) -> bool:
    grounds = problem.grounds
    return bool(problem.edit and grounds.witness("history") and not grounds.doubt_about("context"))


def _hands_over(found: RuleProblem) -> bool:
    return is_proved_by_an_edit(found.problem) and card_of(found.rule).traits.hands_over


def _is_rival(giver: RuleProblem, other: RuleProblem) -> bool:
    """Whether another rule speaks of the same word in the same place. A syntax error around it is another mistake."""
    is_about_code = card_of(other.rule).traits.claim in ("code", "link")
    return is_about_code and other.rule != giver.rule and other.problem.location.overlaps(giver.problem.location)


def _may_take_over(giver: RuleProblem, other: RuleProblem) -> bool:
    return is_plainly_outranked(giver.rule, by=other.rule) and not other.problem.grounds.doubt_about("context")


def _strengthened(problem: Problem, giver: Problem) -> Problem:
    history = giver.grounds.witness("history")
    grounds = problem.grounds.witnessed("history", history.reason if history else None)
    # Each place is shown, and a rename in the diff beats a guess by spelling.
    problem = problem._replace(grounds=grounds, edit=problem.edit or giver.edit, group=None)
    return problem._replace(help=giver.help, fix=giver.fix) if giver.fix else problem
