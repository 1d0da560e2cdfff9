"""`truedoc check`."""

from __future__ import annotations

import argparse

from truedoc.cli import exit_codes
from truedoc.cli.run_flags import (
    add_output_arguments,
    add_scope_arguments,
    options_from,
    run_with_progress,
    view_of,
)
from truedoc.cli.streams import emit, tell
from truedoc.config.errors import UsageError
from truedoc.engine.run import Checked
from truedoc.report import FORMATS, View, render


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scope_arguments(parser)
    add = parser.add_argument
    add("--since", metavar="REV", help="report only what is new since the merge base with REV, and review the change")
    add("--no-baseline", action="store_true", help="also report the findings that the baseline holds")
    add("--fix", action="store_true", help="apply the safe fixes, and report what remains")
    add("--unsafe-fixes", action="store_true", help="with --fix or --diff, take the fixes that are guesses too")
    add("--diff", action="store_true", help="write nothing, but print what --fix would change; exit with 1 if anything")
    add("--exit-non-zero-on-fix", action="store_true", help="exit with 1 where --fix changed a file")
    add("--output-format", choices=FORMATS, default="full", help="how to write the report (default: full)")
    add_output_arguments(parser, show_unknown="list the claims that could not be checked, by reason")
    add("--statistics", action="store_true", help="count the findings by cause and rule instead of listing them")
    add("--fail-on", choices=("warning", "error"), help="the lowest severity that gives exit code 1 (default: warning)")
    add("--exit-zero", action="store_true", help="exit with 0 even where there are findings")


def run(arguments: argparse.Namespace) -> int:
    if arguments.statistics and arguments.output_format not in ("full", "concise", "json"):
        raise UsageError(f"--statistics has no {arguments.output_format} format; use full, concise or json")
    options = options_from(arguments)._replace(since=arguments.since, baseline=not arguments.no_baseline)
    options = options._replace(explain=arguments.show_unknown or arguments.output_format == "html")
    checked = run_with_progress(options, arguments)
    view = view_of(checked, arguments)._replace(since=arguments.since, unsafe_fixes=arguments.unsafe_fixes)
    if arguments.diff:
        from truedoc.cli.fix import show_diff

        return _exit_code(checked, arguments, fails=show_diff(checked, options, arguments, view))
    if arguments.fix:
        from truedoc.cli.fix import apply_fixes

        if fixed := apply_fixes(checked, options, arguments):
            checked = run_with_progress(options, arguments)
            view = view._replace(source=checked.source, fixed=fixed)
    emit(_rendered(checked, arguments, view), arguments.output_file)
    if not arguments.quiet:
        for entry in checked.report.idle_allowances:
            tell(f"note: {entry} matches nothing; remove it, or compare it with the subjects that -v shows")
    lowest = arguments.fail_on or checked.fail_on
    fails = any(lowest == "warning" or finding.severity == "error" for finding in checked.report.findings)
    return _exit_code(checked, arguments, fails=fails or (arguments.exit_non_zero_on_fix and view.fixed > 0))


def _exit_code(checked: Checked, arguments: argparse.Namespace, *, fails: bool) -> int:
    if checked.report.crashes:
        return exit_codes.INTERNAL
    return exit_codes.FINDINGS if fails and not arguments.exit_zero else exit_codes.CLEAN


def _rendered(checked: Checked, arguments: argparse.Namespace, view: View) -> str:
    if arguments.statistics:
        from truedoc.report.statistics import render_statistics

        return render_statistics(checked.report, view, as_json=arguments.output_format == "json")
    return render(arguments.output_format, checked.report, view)
