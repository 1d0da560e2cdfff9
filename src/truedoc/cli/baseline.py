"""`truedoc baseline`."""

from __future__ import annotations

import argparse
import os

from truedoc.cli import exit_codes
from truedoc.cli.run_flags import add_scope_arguments, options_from, run_with_progress, tell_gaps
from truedoc.cli.streams import emit
from truedoc.config.errors import UsageError
from truedoc.engine.baseline_file import read_baseline
from truedoc.engine.baseline_update import update_baseline
from truedoc.engine.plan import make_plan
from truedoc.report.terminal import printable
from truedoc.text.plurals import counted
from truedoc.workspace.locate import BASELINE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scope_arguments(parser)
    parser.add_argument("--prune", action="store_true", help="only drop the entries that were mended; accept nothing")


def run(arguments: argparse.Namespace) -> int:
    options = options_from(arguments)._replace(baseline=False)
    plan = make_plan(options)
    old = read_baseline(plan.root, both_sides=arguments.prune)
    if old.data is None and BASELINE in plan.checkout().differences().left_out:
        raise UsageError(f"this sparse checkout leaves out {BASELINE}; add it with `git sparse-checkout add`")
    if arguments.prune and old.data is None:
        raise UsageError(f"there is no {BASELINE} in {plan.root} to prune; `truedoc baseline` writes one")
    checked = run_with_progress(options, arguments)
    update = update_baseline(old, checked, plan, prune=arguments.prune)
    tell_gaps(checked, arguments, matters=update.undecided > 0)
    if not arguments.quiet:
        name = printable(os.path.relpath(plan.root / BASELINE))
        emit(f"{name} holds {counted(update.total, 'finding')}: {update.added:,} added, {update.dropped:,} dropped.\n")
        if update.undecided:
            emit(f"Kept: {counted(update.undecided, 'finding')} that this run could not decide.\n")
        if update.for_barer:
            emit(f"Included: {counted(update.for_barer, 'finding')} that CI may show, since it knows less.\n")
        if update.left_out:
            emit(f"Not accepted: {counted(update.left_out, 'new finding')}, which `truedoc check` lists.\n")
    return exit_codes.INTERNAL if checked.report.crashes else exit_codes.CLEAN
