"""Counts the claims of each page: verified, wrong or unchecked.

Suppressions, the baseline and the lowest confidence change nothing here. They hide a finding, and its claim was still
checked.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from truedoc.discovery.pages import page_at
from truedoc.engine.assemble import Results, wish_of
from truedoc.engine.ledger import same_claims
from truedoc.engine.plan import Plan
from truedoc.engine.results import Result, RuleProblem
from truedoc.engine.rivals import declared_rivals
from truedoc.engine.weighing import Tallies, weigh
from truedoc.findings import UnknownClaim
from truedoc.findings.coverage import UNCONFIRMED, Coverage, Gap, PageCoverage, Share, Topic, Unchecked
from truedoc.queries.project import Project
from truedoc.rules.catalogue import card_of, rule_families
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text import Location
from truedoc.text.obstacles import is_of_pythons_own, outside_package, package_in
from truedoc.text.path_kinds import PYTHON_SUFFIXES

State = Literal["verified", "wrong", "unchecked"]

_FAMILIES_OF_CLAIMS = ("api", "example", "cli", "config", "link")
_FAMILIES_OF_READERS = ("snippet", "meta")
"""That a block or a file parses is no claim. But where one can't be read, all that it says goes unchecked."""


class _Mark(NamedTuple):
    """What one rule made of one place."""

    location: Location
    rule: str
    topic: Topic | None
    state: State
    reason: str = ""
    gap: Gap | None = None
    is_fallback: bool = False


def count_coverage(project: Project, plan: Plan, results: Results, tallies: Tallies) -> Coverage:
    """The coverage of the files that the plan reports on, by the rules that it selects."""
    wish, is_reported = wish_of(plan.rules, plan.config), cache(plan.is_reported)

    @cache
    def is_wanted(rule: str, path: str) -> bool:
        return wish(rule, path) and is_reported(path)

    counts: defaultdict[str, Counter[tuple[Topic, State]]] = defaultdict(Counter)
    for path, result in results.by_file.items():
        for topic, number in _settled(path, result, is_wanted):
            counts[path][topic, "verified"] += number
    unchecked = []
    marks = (mark for mark in _marks(project, results, tallies) if is_wanted(mark.rule, mark.location.path))
    for mark in map(_deciding, same_claims(marks)):
        location, rule = mark.location, mark.rule
        if mark.topic:
            counts[location.path][mark.topic, mark.state] += 1
        if mark.state == "unchecked" and plan.options.explain:
            unchecked.append(Unchecked(location, rule, rule_families()[rule], mark.topic, mark.reason, mark.gap))
    paths = {*counts, *(path for path in results.by_file if not path.endswith(PYTHON_SUFFIXES))}
    pages = {path: _page(counts[path]) for path in sorted(paths)}
    if not unchecked:
        return Coverage(pages)
    from truedoc.engine.coverage.gaps import with_gaps

    return Coverage(pages, with_gaps(project, unchecked))


def _page(counts: Counter[tuple[Topic, State]]) -> PageCoverage:
    def share(topic: Topic) -> Share:
        return Share(counts[topic, "verified"], counts[topic, "wrong"], counts[topic, "unchecked"])

    return PageCoverage(share("code"), share("links"))


@cache
def _topic(rule: str) -> Topic | None:
    family, claim = rule_families()[rule], card_of(rule).traits.claim
    if family not in _FAMILIES_OF_CLAIMS or claim not in ("code", "link"):
        return None
    return "links" if family == claim == "link" else "code"


def _settled(path: str, result: Result, is_wanted: Callable[[str, str], bool]) -> Iterator[tuple[Topic, int]]:
    """How many of a file's claims no rule doubts, by topic."""
    for rules, number in result.ledger.settled.items():
        topics = {_topic(rule) for rule in rules.split() if is_wanted(rule, path)}
        if topics:
            yield ("links" if "links" in topics else "code"), number


def _marks(project: Project, results: Results, tallies: Tallies) -> Iterator[_Mark]:
    for path, result in results.by_file.items():
        for location, rule in result.ledger.contested:
            if location.path == path or not _counts_its_own(project, results, location.path):
                yield _Mark(location, rule, _topic(rule), "verified")
        yield from map(_of_unknown, result.unknown)
        yield from (_of_unknown(claim)._replace(is_fallback=True) for claim in result.ledger.unread)
        yield from filter(None, (_of_problem(found, tallies) for found in result.problems))
        for crash in result.crashes:
            yield _Mark(Location.of_line(path), crash.rule, "code", "unchecked", "truedoc met an internal error")
    for result in results.project_wide:
        # These are about a site's settings, which are no page.
        yield from (_of_unknown(claim)._replace(topic=None) for claim in result.unknown)


def _counts_its_own(project: Project, results: Results, path: str) -> bool:
    """Whether the text of an included file is checked by itself too. Of a module, only the docstrings are."""
    if path not in results.by_file:
        return False
    page = page_at(project, path)
    return page is None or page.kind != "module"


def _of_unknown(claim: UnknownClaim) -> _Mark:
    topic = "code" if claim.family in _FAMILIES_OF_READERS else _topic(claim.rule)
    if _is_about_python_itself(claim.reason) or (claim.gap and not claim.gap.is_counted):
        topic = None
    return _Mark(claim.location, claim.rule, topic, "unchecked", claim.reason, claim.gap)


@lru_cache(maxsize=4096)
def _is_about_python_itself(reason: str) -> bool:
    """Whether a claim is about the standard library alone. A class of the project's that derives from it isn't."""
    package = package_in(reason)
    return is_of_pythons_own(reason) or (package in STANDARD_MODULES and reason == outside_package(package or ""))


def _of_problem(found: RuleProblem, tallies: Tallies) -> _Mark | None:
    """A finding's claim was checked, unless it is only `possible`. What the page doesn't assert is no claim."""
    rule, problem = found
    if rule == "unreadable-file":
        return _Mark(problem.location, rule, "code", "unchecked", problem.message)
    if problem.grounds.doubt_about("context"):
        return None
    if rule == "invalid-python":
        return _Mark(problem.location, rule, "code", "unchecked", "a block of Python doesn't parse")
    topic = _topic(rule)
    if topic is None:
        return None
    if weigh(found, tallies).confidence != "possible":
        return _Mark(problem.location, rule, topic, "wrong")
    open_to = problem.grounds.doubt_about("namespace")
    gap = Gap(f"{UNCONFIRMED}: {open_to}" if open_to and topic == "links" else UNCONFIRMED, is_summary=True)
    return _Mark(problem.location, rule, topic, "unchecked", problem.message, gap)


def _deciding(marks: list[_Mark]) -> _Mark:
    """The mark that speaks for a claim.

    What one rule shows to be wrong was checked. Otherwise a claim is verified only if no rule gave up on it, apart from
    those that yield to a more specific rule with an outcome there.
    """
    if len(marks) == 1:
        return marks[0]
    if wrong := next((mark for mark in marks if mark.state == "wrong"), None):
        return wrong
    counted = [mark for mark in marks if mark.topic] or marks
    rules = {mark.rule for mark in counted}
    specific = [mark for mark in counted if rules.isdisjoint(declared_rivals(mark.rule))] or counted
    return min(specific, key=_precedence)


def _precedence(mark: _Mark) -> tuple[bool, bool, bool, bool]:
    """A rule's own reason for giving up says most, then a fallback, and then that something looks wrong."""
    is_unconfirmed = mark.gap is not None and mark.gap.is_summary
    return mark.state == "verified", is_unconfirmed, mark.is_fallback, mark.gap is None
