"""Answers many stored queries in several processes, which share what they work out.

This only saves time: whatever a worker leaves undone, the main process does when it asks for it.
"""

from __future__ import annotations

import contextlib
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from truedoc.engine.inputs import SEPARATOR
from truedoc.engine.plan import Plan
from truedoc.engine.project import RecordingProject
from truedoc.engine.queries import query_named
from truedoc.workspace.exchange import Exchange

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_CLAIM, _LEARNED = "?", "!"


class _Job(NamedTuple):
    plan: Plan
    keys: Sequence[str]
    folder: str
    members: int


def answer_in_parallel(
    project: RecordingProject, plan: Plan, keys: Sequence[str], members: int, progress: Callable[[int, int], None]
) -> None:
    """Neighbouring keys should need the same facts: processes start from opposite ends and meet."""
    is_forked = START_METHOD == "fork"
    context = multiprocessing.get_context("fork") if is_forked else multiprocessing.get_context("spawn")
    with contextlib.ExitStack() as stack:
        try:
            job = _Job(plan, keys, stack.enter_context(tempfile.TemporaryDirectory(prefix="truedoc-")), members)
            Exchange.prepare(job.folder, members)
            exchange = stack.enter_context(contextlib.closing(Exchange(job.folder, members, 0)))
        except OSError:
            return
        workers = []
        for member in range(1, members):
            worker = context.Process(target=_work, args=(job, member, project if is_forked else None), daemon=True)
            with contextlib.suppress(OSError), _safe_path():
                worker.start()
                stack.callback(worker.kill)
                workers.append(worker)
        project.exchange = exchange
        _take_turns(project, job, 0, exchange, progress)
        for worker in workers:
            worker.join()
        for member in range(1, len(workers) + 1):
            if learned := exchange.fetch(f"{_LEARNED}{member}"):
                project.take_over(*pickle.loads(learned))
        exchange.fetch("")  # one last reading, before the logs go


@contextlib.contextmanager
def _safe_path() -> Iterator[None]:
    """A spawned Python would look for its first imports in the working directory, which is the checked project."""
    before = os.environ.get("PYTHONSAFEPATH", "")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        os.environ["PYTHONSAFEPATH"] = before


def _work(job: _Job, member: int, project: RecordingProject | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()
    try:
        project = project or RecordingProject(job.plan.tree(), job.plan.config)
        project.exchange = exchange = Exchange(job.folder, job.members, member)
        _take_turns(project, job, member, exchange, lambda done, total: None)
        if job.plan.options.cache:
            exchange.publish(f"{_LEARNED}{member}", pickle.dumps((project.learned(), project.past.cleared())))
    finally:
        os._exit(0)  # freeing millions of objects one by one would keep the main process waiting


def _take_turns(
    project: RecordingProject, job: _Job, member: int, exchange: Exchange, progress: Callable[[int, int], None]
) -> None:
    pairs = (job.members + 1) // 2
    if member % 2:
        start = (member // 2 + 1) * len(job.keys) // pairs
        order = [*job.keys[start:], *job.keys[:start]][::-1]
    else:
        start = member // 2 * len(job.keys) // pairs
        order = [*job.keys[start:], *job.keys[:start]]
    for done, key in enumerate(order):
        progress(min(done * job.members, len(order) - 1), len(order))
        name, *arguments = key.split(SEPARATOR)
        if exchange.fetch(_CLAIM + key) is None:
            exchange.publish(_CLAIM + key)
            project.share(key, project.ask(query_named(name), tuple(arguments)))
        project.forget_page(arguments[0])
