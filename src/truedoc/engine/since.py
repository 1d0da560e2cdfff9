"""Tells the problems that a change introduced from those that it inherited, and finds what caused each."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Sequence

from truedoc.discovery.pages import page_at
from truedoc.engine.results import RuleProblem
from truedoc.findings import Problem, Related
from truedoc.history.line_diff import Hunk, hunks, new_span, old_line
from truedoc.queries.project import Project
from truedoc.rules.catalogue import card_of, rule_families
from truedoc.text import Location
from truedoc.text.regex import regex

_WORD = regex(r"\w(?:[\w-]*\w)?")
# Their subjects are pieces of the page, not names that the code defines.
_WITHIN_ONE_PAGE = ("snippet", "structure")
_WORDS_SOUGHT_IN_EDITS = 4
_WORDS_SOUGHT_IN_FILE_NAMES = 3
"""Both count from the end of a subject, where `shop.cart.Cart.total` is most specific."""
# What stands before a name where it is defined: `def total`, `total =`, `"--total"`, `# Total`, `.. _total:`.
_DEFINING = r"(?:\b(?:def|class|import|as)\s+|^\s*|[\"'_(#-]|\.\. _)"


def inherited(project: Project, base: Project, new: Sequence[RuleProblem], old: Sequence[RuleProblem]) -> set[int]:
    """The indexes of the new problems that an old one accounts for. Each old problem accounts for one at most."""
    changed = set(project.changed_files())

    def line_text(side: Project, place: Location) -> str:
        source = side.source(place.path)
        return " ".join(source.line_text(place.line).split()) if source else ""

    def old_place(side: Project, place: Location) -> Hashable:
        moves = side is project and place.path in changed
        return place.path, old_line(project, place.path, place.line) if moves else place.line

    def is_on_one_side(side: Project, place: Location) -> bool:
        """Whether only this revision has the file, as after a rename."""
        return (base if side is project else project).kind(place.path) is None

    # From the surest sameness to the weakest, so that of several equal problems the added one is left over.
    identities: list[Callable[[Project, Problem], Hashable]] = [
        lambda side, problem: problem.group or old_place(side, problem.location),
        lambda side, problem: (problem.location.path, line_text(side, problem.location)),
        lambda side, problem: problem.location.path,
        lambda side, problem: line_text(side, problem.location),
        lambda side, problem: is_on_one_side(side, problem.location) or None,
    ]
    matched: set[int] = set()
    left = list(old)
    for identity in identities:
        pool = defaultdict(list)
        for found in left:
            pool[found.rule, _subject(found), identity(base, found.problem)].append(found)
        for index, found in enumerate(new):
            key = None if index in matched else identity(project, found.problem)
            if key is not None and (twins := pool.get((found.rule, _subject(found), key))):
                twins.pop(0)
                matched.add(index)
        left = [found for twins in pool.values() for found in twins]
    return matched


def _subject(found: RuleProblem) -> str:
    return " ".join(found.problem.subject.split())


def with_base_as_witness(project: Project, found: RuleProblem, unknown: Container[tuple[str, str, int]]) -> RuleProblem:
    """A new problem, with history as its witness if the base had the same line and that held.

    `unknown` has the rule, path and line of each claim that could not be checked at the base.
    """
    rule, problem = found
    path = problem.location.path
    line = old_line(project, path, problem.location.line)
    if line is None or (rule, path, line) in unknown or rule_families()[rule] == "change":
        return found
    grounds = problem.grounds.witnessed("history", "the same line held before this change")
    return RuleProblem(rule, problem._replace(grounds=grounds))


def with_cause(project: Project, base: Project, found: RuleProblem) -> RuleProblem:
    """A problem on a line that the change didn't write, with the edit that broke it as a related location."""
    problem, place = found.problem, found.problem.location
    if problem.edit:
        cause: Related | None = problem.edit
    elif rule_families()[found.rule] == "change" or old_line(project, place.path, place.line) is None:
        return found
    elif rule_families()[found.rule] in _WITHIN_ONE_PAGE and place.path in project.changed_files():
        cause = next(_nearest_edits(project, [place]), None)
    else:
        cause = next(_causes(project, base, problem), None)
    if cause is None:
        return found
    stated = (place, *(each.location for each in problem.related if not each.location.is_whole_file))
    is_stated = cause in problem.related or cause.location in stated
    related = problem.related if is_stated else (*problem.related, cause)
    return RuleProblem(found.rule, problem._replace(related=related, edit=cause))


def causing_hunk(project: Project, found: RuleProblem) -> Location | None:
    """The hunk that caused a problem, going by `with_cause`. A rule about changes reports at the edit itself."""
    if found.problem.edit:
        place = found.problem.edit.location
    elif rule_families()[found.rule] == "change" or card_of(found.rule).traits.default == "since":
        place = found.problem.location
    else:
        return None
    nearest = _nearest_hunk(project, place)
    return new_span(project, place.path, nearest) if nearest else Location.of_line(place.path, place.line)


def _nearest_hunk(project: Project, place: Location) -> Hunk | None:
    def distance(hunk: Hunk) -> int:
        last = hunk.new[-1] if hunk.new else hunk.new.start
        return max(hunk.new.start - place.line, place.line - last, 0)

    return min(hunks(project, place.path), key=distance, default=None)


def _causes(project: Project, base: Project, problem: Problem) -> Iterator[Related]:
    """The edits that may have caused a problem, the likeliest first."""
    changed = project.changed_files()
    blamed = [related.location for related in problem.related if related.location.path in changed]
    for location in blamed:
        if not location.is_whole_file and old_line(project, location.path, location.line) is None:
            yield Related(location, "changed here")
    words = _WORD.findall(problem.subject.partition("?")[0])[::-1][:_WORDS_SOUGHT_IN_EDITS]
    for path in changed:
        stem = posixpath.basename(path.removesuffix("/__init__.py")).partition(".")[0]
        if project.kind(path) is None and stem in words[:_WORDS_SOUGHT_IN_FILE_NAMES]:
            yield Related(Location.of_line(path), "this change removes this file")

    def rank(path: str) -> tuple[bool, bool]:
        """The files that the problem points to come first, and code comes before pages."""
        page = page_at(project, path)
        return all(location.path != path for location in blamed), page is not None and page.kind != "module"

    paths = sorted(changed, key=rank)
    for lead in (_DEFINING, r"(?<![\w-])"):
        for word in words:
            # A heading is named by its slug.
            spelling = "[-_ ]+".join(map(re.escape, re.split("[-_]+", word)))
            flags = re.MULTILINE | (re.IGNORECASE if word.islower() else 0)
            pattern = re.compile(rf"{lead}\s*{spelling}(?![\w-])", flags)
            for path in paths:
                yield from _removals(project, base, path, word, pattern)
    yield from _nearest_edits(project, blamed)


def _nearest_edits(project: Project, places: Sequence[Location]) -> Iterator[Related]:
    for location in places:
        if nearest := _nearest_hunk(project, location):
            yield Related(Location.of_line(location.path, nearest.new.start), "changed here")


def _removals(project: Project, base: Project, path: str, word: str, pattern: re.Pattern[str]) -> Iterator[Related]:
    """The edits of a file whose old lines match the pattern for a word, and whose new lines don't."""
    old, new = base.source(path), project.source(path)
    if old is None or word.replace("_", "-").split("-")[0].lower() not in old.text.lower():
        return
    for hunk in hunks(project, path):
        removed = "\n".join(map(old.line_text, hunk.old))
        added = "\n".join(map(new.line_text, hunk.new)) if new else ""
        if pattern.search(removed) and not pattern.search(added):
            yield Related(Location.of_line(path, hunk.new.start), f"this change removes `{word}` here")
