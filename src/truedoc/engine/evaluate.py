"""Runs rules over one file, or over the project as a whole, and keeps the result as plain data."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from truedoc.context.doubts import why_not_asserted
from truedoc.context.role_signs.generated import stated_generated_sign
from truedoc.document.model import Document
from truedoc.engine.applicable import MAX_FINDINGS, applicable
from truedoc.engine.fixes.columns import fitted
from truedoc.engine.ledger import Held, write_ledger
from truedoc.engine.results import Result, RuleProblem
from truedoc.engine.suppressions import suppressions_in
from truedoc.findings import Crash, Outcome, Problem, UnknownClaim, Verified
from truedoc.findings.grounds import Grounds
from truedoc.markup.documents import documents
from truedoc.queries.project import Project, stored_query
from truedoc.references.shown import is_public, is_shown
from truedoc.rules.base import Rule
from truedoc.rules.catalogue import Check, LoadedRule, load_rule
from truedoc.text import Fragment, Location, Source, Unreadable


@stored_query
def check_file(project: Project, path: str, rules: str) -> Result:
    collector = _Collector(path)
    try:
        read = documents(project, path)
        suppressions = suppressions_in(project.read(path), read)
    except (Unreadable, RecursionError, MemoryError) as error:
        collector.refuse(error)
        return collector.result()
    except Exception as error:
        collector.crash("unreadable-file", error)
        return collector.result()
    for document in read:
        for rule, check in applicable(rules, document):
            collector.collect(rule, partial(_in_context, rule, check), document, project)
    collector.vet_fixes(project)
    return collector.result()._replace(suppressions=suppressions)


@stored_query
def check_whole_project(project: Project, rule_name: str) -> Result:
    rule = load_rule(rule_name)
    collector = _Collector("")
    if rule.check_project:
        collector.collect(rule, partial(_outside_generated, rule, rule.check_project), project)
    collector.vet_fixes(project)
    result = collector.result()
    sources = filter(None, map(project.source, sorted({found.problem.location.path for found in result.problems})))
    # Settings files have no document, so their comments are read here.
    return result._replace(suppressions=tuple(each for source in sources for each in suppressions_in(source, ())))


def _in_context(rule: LoadedRule, check: Check, document: Document, project: Project) -> Iterator[Outcome]:
    """A rule's outcomes, with a doubt on each problem that the page may not assert, or that no reader sees."""
    for outcome in _with_fitted_fixes(check(document, project), document):
        if isinstance(outcome, Problem) and rule.traits.claim != "policy":
            text = _text_at(project, outcome.location)
            reason = why_not_asserted(project, document, text, rule.traits.claim)
            if reason and outcome.spoils_markup and not why_not_asserted(project, document, text, "markup"):
                reason = None
            grounds = outcome.grounds.doubted("context", reason)
            if reason is None and rule.traits.claim in ("markup", "layout") and not is_shown(project, document):
                grounds = _unshown(project, rule.traits, document, grounds)
            yield outcome._replace(grounds=grounds)
        else:
            yield outcome


def _with_fitted_fixes(outcomes: Iterable[Outcome], document: Document) -> Iterator[Outcome]:
    for outcome in outcomes:
        if isinstance(outcome, Problem) and outcome.fix:
            yield outcome._replace(fix=fitted(document, outcome.fix))
        else:
            yield outcome


def _outside_generated(
    rule: LoadedRule, check: Callable[[Project], Iterable[Outcome]], project: Project
) -> Iterator[Outcome]:
    """A project-wide rule's outcomes, with a doubt on each problem in a file that the settings call generated."""
    for outcome in check(project):
        if isinstance(outcome, Problem) and rule.traits.claim != "policy":
            sign = stated_generated_sign(project, outcome.location.path)
            yield outcome._replace(grounds=outcome.grounds.doubted("context", sign.reason if sign else None))
        else:
            yield outcome


def _unshown(project: Project, traits: Rule, document: Document, grounds: Grounds) -> Grounds:
    """The grounds of a fault in how a docstring renders, where no page shows it."""
    reason = "no page is known to show this docstring"
    if traits.is_seen_in_editors and is_public(project, document):
        return grounds.doubted("namespace", reason).witnessed("source", "it is public, so editors show it")
    return grounds.doubted("context", f"{reason}, and in the source it reads as it is written")


def _text_at(project: Project, place: Location) -> Fragment:
    source = project.source(place.path) or Source(place.path, "")
    return Fragment.of(source, *source.span_of(place))


class _Collector:
    """Gathers what the rules say of one file, or of the whole project where the path is empty."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._problems: list[RuleProblem] = []
        self._found: defaultdict[str, int] = defaultdict(int)
        self._verified: defaultdict[str, int] = defaultdict(int)
        self._held: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._places: list[Held] = []
        self._unknown: list[UnknownClaim] = []
        self._fallbacks: list[UnknownClaim] = []
        self._crashes: dict[str, Crash] = {}

    def collect(self, rule: LoadedRule, check: Callable[..., Iterable[Outcome]], *arguments: Any) -> None:
        """Run one check of a rule, and keep its outcomes. An error in it is kept too, and stops no other check."""
        if self._found[rule.name] > MAX_FINDINGS:
            return
        try:
            for outcome in check(*arguments):
                if isinstance(outcome, Verified):
                    self._verified[rule.name] += outcome.claims
                    for place in outcome.places:
                        self._places.append(Held(place, rule.name))
                    if outcome.cause:
                        self._held[rule.name][outcome.cause] += outcome.claims
                elif isinstance(outcome, Problem):
                    if self._path:  # the limit is for one file, not for the whole project
                        self._found[rule.name] += 1
                    if self._found[rule.name] > MAX_FINDINGS:
                        self._cut_short(rule.name)
                        return
                    self._problems.append(RuleProblem(rule.name, outcome))
                else:
                    claim = UnknownClaim(rule.name, rule.family, outcome.location, outcome.reason, outcome.gap)
                    (self._fallbacks if outcome.is_fallback else self._unknown).append(claim)
        except (Unreadable, RecursionError, MemoryError) as error:
            # Some other file may be to blame, so this one isn't called unreadable.
            reason = f"a file that this check needs can't be read: {_cause(error)}"
            self._unknown.append(UnknownClaim(rule.name, rule.family, Location.of_line(self._path), reason))
        except Exception as error:
            self.crash(rule.name, error)

    def vet_fixes(self, project: Project) -> None:
        """Keep only the fixes that are fit to be offered. After an error in trying them, that is none."""
        proposer = next((found.rule for found in self._problems if found.problem.fix), None)
        if proposer is None:
            return
        from truedoc.engine.fixes.trial import FileTrial, ProjectTrial
        from truedoc.engine.fixes.vetting import with_vetted_fixes

        try:
            trial = FileTrial(project, self._path) if self._path else ProjectTrial(project)
            self._problems = with_vetted_fixes(project, self._problems, trial)
        except Exception as error:
            self.crash(proposer, error)
            self._problems = [RuleProblem(rule, problem._replace(fix=None)) for rule, problem in self._problems]

    def _cut_short(self, rule: str) -> None:
        message = f"`{rule}` did not finish this file: it reached the limit of {MAX_FINDINGS:,} findings"
        self._problems.append(RuleProblem("unreadable-file", Problem(Location.of_line(self._path), message, rule)))

    def refuse(self, error: BaseException) -> None:
        location = Location.of_line(self._path, error.line if isinstance(error, Unreadable) else 1)
        problem = Problem(location, f"this file was not checked: {_cause(error)}", subject="")
        self._problems.append(RuleProblem("unreadable-file", problem))

    def crash(self, rule: str, error: Exception) -> None:
        self._crashes.setdefault(rule, crash_from(error, path=self._path, rule=rule))

    def result(self) -> Result:
        doubted = [found.problem.location for found in self._problems] + [each.location for each in self._unknown]
        return Result(
            problems=tuple(self._problems),
            verified=dict(self._verified),
            unknown=tuple(self._unknown),
            crashes=tuple(self._crashes.values()),
            held={rule: dict(counts) for rule, counts in self._held.items()},
            ledger=write_ledger(self._path, self._places, doubted, self._fallbacks),
        )


def _cause(error: BaseException) -> str:
    if isinstance(error, Unreadable):
        return str(error)
    if isinstance(error, RecursionError):
        return "it is nested past Python's limit"
    return "it needs more memory than there is"


def crash_from(error: Exception, *, path: str, rule: str) -> Crash:
    import traceback

    return Crash(path, rule, f"{type(error).__name__}: {error}", "".join(traceback.format_exception(error)))
