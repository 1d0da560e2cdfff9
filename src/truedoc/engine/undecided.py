"""Where a rule found nothing only because it couldn't tell. A suppression or baseline entry there may still be needed.

This is asked only about the few that seem idle, so it costs an ordinary run nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from truedoc.document.model import Document
from truedoc.engine.applicable import rule_set
from truedoc.engine.evaluate import check_file
from truedoc.engine.files import can_be_checked
from truedoc.engine.project import AnsweringProject
from truedoc.engine.results import Result
from truedoc.engine.sparse import may_have_missed
from truedoc.findings import UnknownClaim
from truedoc.markup.documents import documents
from truedoc.rules.catalogue import load_rule, rule_families
from truedoc.text import Fragment, Location, Unreadable
from truedoc.workspace.gaps import history_gap

# Their rules take one claim in turn, as a link's page and then its anchor, and only the first says that it can't tell.
_FAMILIES_IN_TURN = ("link", "cli", "config")


class Undecided:
    def __init__(self, project: AnsweringProject, root: Path, claims: Iterable[UnknownClaim]) -> None:
        """`claims` are those that the run could not check."""
        self._project = project
        self._root = root
        self._all_claims = claims
        self._results: dict[tuple[str, str], Result] = {}

    @cached_property
    def lacks_history(self) -> bool:
        project = self._project
        return history_gap(self._root, project.git_answer, project.inputs.git_failures().values()) is not None

    def places(self, rule: str, path: str) -> list[Location]:
        """Every place in a file of which the rule might say more if it knew more."""
        if not self._is_readable(path):
            return []
        if self._result(rule, path).crashes or may_have_missed(self._project, rule):
            return [Fragment.of(self._project.read(path)).location()]
        return [*self._unknown(rule, path, self._result(rule, path).unknown), *self.places_in_run(rule, path)]

    def places_in_run(self, rule: str, path: str) -> list[Location]:
        """`places`, for a rule that ran on all that it needs without a crash, and so need not run again."""
        unknown = self._unknown(rule, path, self._claims.get(path, ()))
        unseen = [*self._outside(rule, path), *self._in_unknown_branches(rule, path)]
        return [*unknown, *unseen, *self.left_to_history(rule, path)]

    def left_to_history(self, rule: str, path: str) -> list[Location]:
        """Those places that only the missing history could settle. A guess without it may lose to another rule."""
        if not self.lacks_history or not self._is_readable(path):
            return []
        places = [problem.location for _, problem in self._result(rule, path).problems if problem.grounds.is_bare_guess]
        if silent_places := load_rule(rule).left_to_history:
            places += [place for page in self._documents(path) for place in silent_places(page, self._project)]
        return places

    def _unknown(self, rule: str, path: str, claims: Iterable[UnknownClaim]) -> Iterator[Location]:
        family = rule_families()[rule]
        for claim in claims:
            is_its_own = claim.rule == rule or (claim.family == family and family in _FAMILIES_IN_TURN)
            if is_its_own and claim.location.path == path:
                yield claim.location

    def _outside(self, rule: str, path: str) -> Iterator[Location]:
        """The uses of packages and programs that aren't installed, of which the rules say nothing."""
        from truedoc.commands.unread import commands_of_unread_programs
        from truedoc.examples.outside import uses_of_unread_packages

        uses_in = {"example": uses_of_unread_packages, "cli": commands_of_unread_programs}.get(rule_families()[rule])
        if uses_in is not None:
            for document in self._documents(path):
                yield from uses_in(self._project, document)

    def _in_unknown_branches(self, rule: str, path: str) -> Iterator[Location]:
        """The URLs that may lead into the default branch. They pass for another site's, so no rule speaks of them."""
        from truedoc.sites.repository_urls import may_fail_in_a_full_clone

        for document in self._documents(path) if rule_families()[rule] == "link" else ():
            targets = (link.target for link in document.links)
            yield from (each.location() for each in targets if may_fail_in_a_full_clone(self._project, each.text))

    @cached_property
    def _claims(self) -> dict[str, list[UnknownClaim]]:
        by_path = defaultdict(list)
        for claim in self._all_claims:
            by_path[claim.location.path].append(claim)
        return by_path

    def _result(self, rule: str, path: str) -> Result:
        if (rule, path) not in self._results:
            is_checked = can_be_checked(self._project, path)
            nothing = Result(problems=(), verified={}, unknown=(), crashes=(), held={})
            self._results[rule, path] = check_file(self._project, path, rule_set([rule])) if is_checked else nothing
        return self._results[rule, path]

    def _is_readable(self, path: str) -> bool:
        try:
            self._project.read(path)
        except Unreadable:
            return False
        return True

    def _documents(self, path: str) -> Iterable[Document]:
        try:
            return documents(self._project, path) if can_be_checked(self._project, path) else ()
        except (Unreadable, RecursionError, MemoryError):
            return ()
