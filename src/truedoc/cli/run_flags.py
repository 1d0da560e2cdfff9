"""What the verbs that run the rules share: their flags, and the run with its progress and notes."""

from __future__ import annotations

import argparse
import os
import sys
import time

from truedoc.cli.streams import ProgressLine, log, tell, wants_color
from truedoc.config.errors import UsageError
from truedoc.engine.options import Options
from truedoc.engine.run import Checked, run_check
from truedoc.findings.grounds import LEVELS
from truedoc.report import View

# Each process repeats some of the others' work and has its own memory, so more gain little.
_MOST_WORKERS = 4


def add_project_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds the flags that choose the settings and the environment, which the server takes too."""
    add = parser.add_argument
    add("--config", metavar="FILE", help="read the settings from this file")
    add("--python", metavar="PATH", help="also know the packages in this environment (default: $VIRTUAL_ENV, .venv)")


def add_cache_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    add("--cache-dir", metavar="DIR", help="keep the cache here (default: $TRUEDOC_CACHE_DIR, the user's cache folder)")


def add_scope_arguments(
    parser: argparse.ArgumentParser,
    *,
    verbose: str = "say why each finding has its confidence",
    quiet: str = "print findings only",
) -> None:
    """Adds the flags that say what to check. `verbose` and `quiet` say what those two do for the verb."""
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="report only on these files and folders (default: this folder)")
    add("--select", action="append", metavar="RULES", help="run only these rules or families, comma-separated")
    add("--extend-select", action="append", metavar="RULES", help="run these rules or families as well")
    add("--ignore", action="append", metavar="RULES", help="don't report these rules or families")
    add("--exclude", action="append", metavar="PATTERNS", help="don't check files that match, comma-separated")
    add("--min-confidence", choices=LEVELS, help="the lowest confidence to report (default: likely)")
    add_project_arguments(parser)
    add("--site", metavar="DIR", help="also check this built HTML site against its sources")
    add_cache_arguments(parser)
    add("-v", "--verbose", action="store_true", help=f"{verbose}, and log details to stderr")
    add("-q", "--quiet", action="store_true", help=quiet)


def add_output_arguments(parser: argparse.ArgumentParser, *, show_unknown: str) -> None:
    """Adds the flags that `view_of` reads. `show_unknown` says what that flag does for the verb."""
    add = parser.add_argument
    add("-o", "--output-file", metavar="FILE", help="write the report here instead of to stdout")
    add("--show-unknown", action="store_true", help=show_unknown)
    add("--color", choices=("auto", "always", "never"), default="auto", help="default: auto, $NO_COLOR, $FORCE_COLOR")


def options_from(arguments: argparse.Namespace) -> Options:
    return Options(
        cwd=os.getcwd(),
        paths=tuple(arguments.paths),
        select=None if arguments.select is None else _split(arguments.select),
        extend_select=_split(arguments.extend_select),
        ignore=_split(arguments.ignore),
        exclude=_split(arguments.exclude),
        min_confidence=arguments.min_confidence,
        config=arguments.config,
        python=arguments.python,
        site=arguments.site,
        cache=not arguments.no_cache,
        cache_dir=arguments.cache_dir,
        workers=worker_count(),
        spares_memory=not are_workers_chosen(),
    )


def are_workers_chosen() -> bool:
    return bool(os.environ.get("TRUEDOC_WORKERS"))


def worker_count() -> int:
    chosen = os.environ.get("TRUEDOC_WORKERS")
    if not chosen:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        return min(cores, _MOST_WORKERS)
    if not chosen.isdecimal() or int(chosen) < 1:
        raise UsageError(f"TRUEDOC_WORKERS must be a number from 1 up, not `{chosen}`")
    return int(chosen)


def _split(values: list[str] | None) -> tuple[str, ...]:
    return tuple(name.strip() for value in values or () for name in value.split(",") if name.strip())


def tell_gaps(checked: Checked, arguments: argparse.Namespace, *, matters: bool = False) -> None:
    """Say what the checkout lacks, once for a command however often it checks.

    A plain folder is no accident, so it is worth a word only where it `matters`, or beside a report that it cut short.
    """
    told: set[str] = vars(arguments).setdefault("told_gaps", set())
    is_a_report = "output_format" in arguments and not getattr(arguments, "diff", False)
    matters = matters or (is_a_report and checked.has_missed_history)
    for gap in () if arguments.quiet else checked.gaps:
        if gap.kind not in told and (matters or gap.kind != "no repository"):
            told.add(gap.kind)
            tell(f"note: {gap.notice}")


def run_with_progress(options: Options, arguments: argparse.Namespace) -> Checked:
    """Run the check, and tell on stderr of any internal error, and of what the checkout lacks."""
    started = time.monotonic()
    with ProgressLine(enabled=not arguments.quiet) as progress:
        checked = run_check(options, progress)
    tell_gaps(checked, arguments)
    for crash in checked.report.crashes:
        if arguments.verbose:
            log(crash.traceback)
        where = crash.path or "the project"
        tell(f"internal error in {where}, rule {crash.rule}: {crash.error}. This is a bug in truedoc; -v shows where.")
    if arguments.verbose:
        tell(f"checked {checked.report.files} files under {checked.root} in {time.monotonic() - started:.2f} s")
    return checked


def view_of(checked: Checked, arguments: argparse.Namespace) -> View:
    way_to_root = os.path.relpath(checked.root).replace(os.sep, "/")
    return View(
        source=checked.source,
        color=wants_color(arguments.color, to_file=arguments.output_file is not None),
        show_unknown=arguments.show_unknown,
        quiet=arguments.quiet,
        verbose=arguments.verbose,
        prefix="" if way_to_root == "." else way_to_root,
        root=checked.root,
    )
