"""Starts the other processes of a run: a scout that reads git's history, and workers that share the files.

They only save time: whatever one leaves undone, the main process does when it asks for it.
"""

from __future__ import annotations

import contextlib
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from truedoc.discovery.pages import page_at
from truedoc.engine.graph import Learned
from truedoc.engine.plan import Plan
from truedoc.engine.project import AnsweringProject
from truedoc.engine.queries import key_of, query_named
from truedoc.engine.recording import RecordingProject
from truedoc.engine.team import Team
from truedoc.queries.project import Query
from truedoc.workspace.exchange import Exchange, empty_logs

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_DONE = "!"
"""Starts the key under which a process gives account of its work."""
_FACTS_IN_A_PART = 2000
"""Pickling all at once would take much memory, just when every process holds the most."""
_GRACE_S = 2
"""How long a run that is cut short waits for each of its processes to end."""

Task = tuple[str, tuple[str, ...]]
"""The name of a stored query, and its arguments."""


class _Job(NamedTuple):
    plan: Plan
    tasks: Sequence[Task]
    logs: Sequence[str]
    members: int


class Workers:
    """The main process's side. Leaving its `with` block ends the others."""

    def __init__(self, project: AnsweringProject, plan: Plan) -> None:
        self._project = project
        self._plan = plan
        self._stack = contextlib.ExitStack()
        self._logs: list[str] = []
        self._scouted: list[str] = []
        self._started: list[BaseProcess] = []

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, error: type[BaseException] | None, *details: object) -> None:
        with self._stack:
            for process in self._started:
                process.terminate()
            if error:
                for process in self._started:
                    process.join(_GRACE_S)
            elif team := self._project.team:
                for key in self._scouted:
                    self._take_over(team.exchange, key)
            self._project.team = None

    def scout(self, queries: Sequence[Query]) -> None:
        """Have stored queries without arguments answered while this process loads its rules."""
        if not queries or START_METHOD != "fork" or not (team := self._team()):
            return
        if scout := self._start(_scout, self._project, queries, self._logs, self._plan.options.workers):
            self._scouted = [key_of(query, ()) for query in queries]
            team.promised = dict.fromkeys(self._scouted, scout.sentinel)

    def share_out(self, tasks: Sequence[Task], members: int, progress: Callable[[int, int], None]) -> None:
        """Do the tasks in `members` processes, this one included. Neighbouring tasks should need the same facts."""
        if not (alone := self._team()):
            return
        job = _Job(self._plan, tasks, self._logs, members)
        inherited = self._project if START_METHOD == "fork" else None
        workers = {member: self._start(_work, job, member, inherited) for member in range(1, members)}
        team = self._project.team = Team(alone.exchange, alone.promised, members=members)
        _take_turns(self._project, team, tasks, progress)
        for member, worker in workers.items():
            if worker and team.wait_for(f"{_DONE}{member}", worker.sentinel):
                self._take_over(team.exchange, str(member))
        team.members = 1

    def _team(self) -> Team | None:
        """The main process's team, which is set up on first use. None where there is no room for the logs."""
        if self._project.team is None:
            with contextlib.suppress(OSError):
                # The last log is the scout's.
                logs = empty_logs(self._plan.options.workers + 1, for_forks=START_METHOD == "fork")
                self._logs = self._stack.enter_context(logs)
                exchange = self._stack.enter_context(contextlib.closing(Exchange(self._logs, 0)))
                self._project.team = Team(exchange, {})
        return self._project.team

    def _start(self, target: Callable[..., None], *arguments: object) -> BaseProcess | None:
        is_forked = START_METHOD == "fork"
        context = multiprocessing.get_context("fork") if is_forked else multiprocessing.get_context("spawn")
        process = context.Process(target=_as_helper, args=(target, *arguments), daemon=True)
        try:
            with _safe_path():
                process.start()
        except OSError:
            return None
        self._started.append(process)
        return process

    def _take_over(self, exchange: Exchange, name: str) -> None:
        """Take in what `_give_account` has published under a name, if anything."""
        if not (account := exchange.fetch(_DONE + name)):
            return
        git_failures, inputs, parts, cleared = pickle.loads(account)
        for key, failure in git_failures.items():
            self._project.inputs.assume(key, failure)
        if isinstance(self._project, RecordingProject):
            learned = Learned(inputs, {})
            for part in filter(None, map(exchange.fetch, parts)):
                learned.facts.update(pickle.loads(part))
            self._project.take_over(learned, cleared)


@contextlib.contextmanager
def _safe_path() -> Iterator[None]:
    """Keep a spawned Python from looking for its first imports in the working directory, the checked project."""
    before = os.environ.get("PYTHONSAFEPATH", "")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        os.environ["PYTHONSAFEPATH"] = before


def _as_helper(target: Callable[..., None], *arguments: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Ending by an exception also ends any git that the process is waiting for.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
    gc.disable()
    try:
        threading.Thread(target=_end_with_parent, daemon=True).start()
        target(*arguments)
    finally:
        os._exit(0)  # freeing millions of objects one by one would keep the main process waiting


def _end_with_parent() -> None:
    """A main process that is killed can't end its helpers, so each watches for that."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _scout(project: AnsweringProject, queries: Sequence[Query], logs: Sequence[str], log: int) -> None:
    team, project.team = Team(Exchange(logs, log), {}), None
    for query in queries:
        key, answer = key_of(query, ()), project.ask(query, ())
        _give_account(project, team.exchange, key)
        team.publish(key, answer)


def _work(job: _Job, member: int, inherited: AnsweringProject | None) -> None:
    kind = RecordingProject if job.plan.options.cache else AnsweringProject
    project = inherited or kind(job.plan.tree(), job.plan.config)
    promised = project.team.promised if project.team else {}
    team = project.team = Team(Exchange(job.logs, member), promised, member=member, members=job.members)
    _take_turns(project, team, job.tasks, lambda done, total: None)
    _give_account(project, team.exchange, str(member))


def _give_account(project: AnsweringProject, exchange: Exchange, name: str) -> None:
    """Publish where git failed this process, and for the cache, what its answers rested on."""
    learned, cleared = Learned({}, {}), set()
    if isinstance(project, RecordingProject):
        learned, cleared = project.learned(), project.past.cleared()
    facts = iter(learned.facts.items())
    parts: list[str] = []
    while part := dict(islice(facts, _FACTS_IN_A_PART)):
        parts.append(f"{_DONE}{name} {len(parts)}")
        exchange.publish(parts[-1], pickle.dumps(part, pickle.HIGHEST_PROTOCOL))
    account = project.inputs.git_failures(), learned.inputs, parts, cleared
    exchange.publish(_DONE + name, pickle.dumps(account, pickle.HIGHEST_PROTOCOL))


def _take_turns(
    project: AnsweringProject, team: Team, tasks: Sequence[Task], progress: Callable[[int, int], None]
) -> None:
    """Do each task that no other process has claimed, and help with the others' sweeps in between."""
    # By the file or rule that each is about, with the next one last.
    waiting = {arguments[0]: (name, arguments) for name, arguments in reversed(team.in_turn(tasks))}
    in_hand: deque[str] = deque()
    while waiting:
        done_by_all = (len(tasks) - len(waiting)) * team.members  # if the others are as far as this one
        progress(min(done_by_all, len(tasks) - 1), len(tasks))
        team.join_sweeps(project)
        _line_up_newly_read(project, in_hand)
        name, arguments = _pop_next(waiting, in_hand)
        # Only the main process reports, so nobody needs its results.
        team.take(project, query_named(name), [arguments], shares=team.member != 0)
        project.forget_page(arguments[0], waiting)


def _line_up_newly_read(project: AnsweringProject, in_hand: deque[str]) -> None:
    """Pages of history go first. They need few facts, so their memory is free again before the facts pile up."""
    while project.newly_read:
        path = project.newly_read.popleft()
        if (page := page_at(project, path)) and page.is_history:
            in_hand.appendleft(path)
        else:
            in_hand.append(path)


def _pop_next(waiting: dict[str, Task], in_hand: deque[str]) -> Task:
    """Take the next task: a page that was just read for another's sake comes first, so that nobody reads it again."""
    while in_hand:
        path = in_hand.popleft()
        if path in waiting:
            return waiting.pop(path)
    return waiting.popitem()[1]
