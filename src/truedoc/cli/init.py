"""`truedoc init`. Every question is answered before the first byte is written."""

from __future__ import annotations

import argparse
import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from truedoc.adoption.acceptance import accept_findings
from truedoc.adoption.additions import Addition, LeftAlone
from truedoc.adoption.hook import HOOK_CONFIG
from truedoc.adoption.offers import Offer, Wishes, offers_for
from truedoc.adoption.origin import Origin, given_origin, installed_origin
from truedoc.adoption.repository import repository_around
from truedoc.adoption.survey import described, survey_of
from truedoc.cli import exit_codes
from truedoc.cli.questions import ask, confirm, has_terminal
from truedoc.cli.run_flags import add_cache_arguments, are_workers_chosen, run_with_progress, worker_count
from truedoc.cli.streams import emit, log, tell
from truedoc.config.errors import UsageError
from truedoc.engine.baseline_file import read_baseline
from truedoc.engine.inputs import Inputs
from truedoc.engine.options import Options
from truedoc.engine.plan import make_plan
from truedoc.engine.project import AnsweringProject
from truedoc.engine.run import Checked
from truedoc.findings import Report
from truedoc.report.terminal import printable, verbatim
from truedoc.text.plurals import counted
from truedoc.workspace.gaps import checkout_gaps
from truedoc.workspace.locate import BASELINE
from truedoc.workspace.transaction import transaction

_HEADING_WIDTH = 10


class _Crashed(Exception):
    """A rule failed, so a baseline would lack its findings."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-y", "--yes", action="store_true", help="ask nothing, and accept every offer")
    add("--ci", choices=("github", "gitlab", "none"), help="the CI service (default: the one that the repository uses)")
    add("--no-hook", action="store_true", help="don't offer the pre-commit hook")
    add(
        "--source",
        metavar="URL",
        help="where CI and the hook get truedoc: GIT_URL@COMMIT, or a wheel's URL (default: where it came from)",
    )
    add_cache_arguments(parser)
    add("-v", "--verbose", action="store_true", help="log details to stderr")
    parser.set_defaults(quiet=False)


def run(arguments: argparse.Namespace) -> int:
    try:
        _set_up(arguments)
    except _Crashed:
        tell("nothing was written")
        return exit_codes.INTERNAL
    return exit_codes.CLEAN


def _set_up(arguments: argparse.Namespace) -> None:
    origin = installed_origin() if arguments.source is None else given_origin(arguments.source)
    root = make_plan(Options(cwd=os.getcwd())).root
    options = Options(
        str(root),
        cache=not arguments.no_cache,
        cache_dir=_cache_dir(arguments),
        workers=worker_count(),
        spares_memory=not are_workers_chosen(),
    )
    has_baseline = read_baseline(root).data is not None
    if sparse := next((gap for gap in checkout_gaps(root) if gap.kind == "sparse"), None):
        raise UsageError(f"{sparse.reason}, so a baseline would lack what CI finds in the other files; {sparse.cure}")
    checked = _check(options, arguments)
    offers = _look(
        options, checked, Wishes(origin, arguments.ci, hook=not arguments.no_hook), may_ask=not arguments.yes
    )
    for offer in offers:
        _show_offer(offer)
    _say("", _row("Baseline", _baseline_offer(checked.report, exists=has_baseline)), "")

    additions = [each.outcome for each in offers if isinstance(each.outcome, Addition)]
    additions = [each for each in additions if arguments.yes or confirm(f"{_deed(each)} {_name(each.path)}?")]
    with_baseline = not has_baseline and (arguments.yes or confirm(f"Write {_name(root / BASELINE)}?"))
    _write(additions, options, arguments, with_baseline=with_baseline)
    written = [each.path for each in additions] + ([root / BASELINE] if with_baseline else [])
    if written:
        _show_next_steps(root, written)
    for to_do in filter(None, (each.to_do for each in additions)):
        _say("", to_do)


def _cache_dir(arguments: argparse.Namespace) -> str | None:
    """It is given from the working directory, while the checks run from the root."""
    return None if arguments.cache_dir is None else os.path.abspath(arguments.cache_dir)


def _check(options: Options, arguments: argparse.Namespace) -> Checked:
    checked = run_with_progress(options, arguments)
    if checked.report.crashes:
        raise _Crashed
    return checked


def _look(options: Options, checked: Checked, wishes: Wishes, *, may_ask: bool) -> list[Offer]:
    """Show what is detected, and work out the offers."""
    plan = make_plan(options)
    project = AnsweringProject(Inputs(plan.tree()), plan.config)
    survey = survey_of(project, checked.report)
    _say(_row("Project", str(plan.root)))
    for heading, rows in described(project, checked.report, survey).items():
        _say(*(_row("" if index else heading, row) for index, row in enumerate(rows or ["none"])))
    has_history = all(gap.kind == "no commits" for gap in checked.gaps)
    offers = offers_for(project, plan.root, survey, wishes, has_history=has_history)
    lacks_origin = wishes.origin is None and any(each.runs_truedoc for each in offers)
    if lacks_origin and may_ask and has_terminal() and (origin := _ask_for_origin()):
        return offers_for(project, plan.root, survey, wishes._replace(origin=origin), has_history=has_history)
    return offers


def _ask_for_origin() -> Origin | None:
    log("\ntruedoc is not on PyPI, so CI and the hook need to know where to get it.")
    while answer := ask("Its GIT_URL@COMMIT, or Enter to use a CI variable and the truedoc on PATH:"):
        try:
            return given_origin(answer)
        except UsageError as error:
            tell(str(error))
    return None


def _show_offer(offer: Offer) -> None:
    outcome = offer.outcome
    if isinstance(outcome, LeftAlone):
        heading = f"Skipped: {outcome}." + (" You could add:" if outcome.text else "")
    else:
        heading = f"{_deed(outcome)} {_name(outcome.path)}:"
    _say("", _row(offer.title, heading), *(_row("", f"  {line}") for line in (outcome.text or "").splitlines()))


def _baseline_offer(report: Report, *, exists: bool) -> str:
    found = counted(len(report.findings), "finding")
    if not exists:
        return f"Write {BASELINE}, so that only new findings fail. Today a check shows {found}."
    if not report.findings:
        return f"Skipped: {BASELINE} exists, and `truedoc check` passes."
    return f"{BASELINE} stays as it is. It lacks {found}, which `truedoc check` lists and `truedoc baseline` accepts."


def _write(
    additions: Sequence[Addition], options: Options, arguments: argparse.Namespace, *, with_baseline: bool
) -> None:
    """All of the files or none. The baseline comes last, since the others can change what is found."""
    done = []
    with transaction() as writing:
        for path, old, new, *_ in additions:
            writing.write(path, new, old=old)
            done.append(f"{'Wrote' if old is None else 'Added to'} {_name(path)}.")
        if with_baseline:
            path = Path(options.cwd, BASELINE)
            writing.reserve(path)
            accepted = accept_findings(options, os.path.realpath(os.getcwd()), lambda each: _check(each, arguments))
            done.append(f"Wrote {_name(path)}, which holds {counted(accepted, 'finding')}. `truedoc check` now passes.")
    _say(*done or ["Nothing was changed."])


def _show_next_steps(root: Path, written: Sequence[Path]) -> None:
    _say("", "Next:")
    repository = repository_around(root)
    if repository.is_git:
        force = ["--force"] if any(map(repository.ignores, written)) else []
        _say(f"  {shlex.join(['git', 'add', *force, *map(_name, written)])}")
    if any(path.name == HOOK_CONFIG for path in written):
        _say("  pre-commit install             # unless you have already")
    _say("  truedoc check --no-baseline    # lists today's findings")
    _say("  truedoc coverage               # shows what could not be checked, and the cure")


def _deed(addition: Addition) -> str:
    return "Write" if addition.old is None else "Add to"


def _name(path: Path) -> str:
    return printable(os.path.relpath(path))


def _row(heading: str, text: str) -> str:
    return f"{heading:<{_HEADING_WIDTH}}{text}".rstrip()


def _say(*lines: str) -> None:
    emit("".join(f"{verbatim(line)}\n" for line in lines))
