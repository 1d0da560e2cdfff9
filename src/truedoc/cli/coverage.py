"""`truedoc coverage`."""

from __future__ import annotations

import argparse

from truedoc.cli import exit_codes
from truedoc.cli.run_flags import add_scope_arguments, options_from, run_with_progress, way_to_root
from truedoc.cli.streams import emit, wants_color
from truedoc.report import View
from truedoc.report.coverage import json, text

# `full` and `concise` are what users of `truedoc check` are used to typing.
_FORMATS = {"text": text.render, "json": json.render, "full": text.render, "concise": text.render}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scope_arguments(parser, verbose="give every reason of each page", quiet="print only the figures of each page")
    add = parser.add_argument
    add("--output-format", choices=_FORMATS, default="text", metavar="{text,json}", help="default: text")
    add("-o", "--output-file", metavar="FILE", help="write the report here instead of to stdout")
    add("--show-unknown", action="store_true", help="also list the place of each claim that wasn't checked")
    add("--color", choices=("auto", "always", "never"), default="auto", help="default: auto, $NO_COLOR, $FORCE_COLOR")


def run(arguments: argparse.Namespace) -> int:
    checked = run_with_progress(options_from(arguments)._replace(baseline=False, explain=True), arguments)
    view = View(
        source=checked.source,
        color=wants_color(arguments.color, to_file=arguments.output_file is not None),
        show_unknown=arguments.show_unknown,
        quiet=arguments.quiet,
        verbose=arguments.verbose,
        prefix=way_to_root(checked),
    )
    emit(_FORMATS[arguments.output_format](checked.report.coverage, view), arguments.output_file)
    return exit_codes.INTERNAL if checked.report.crashes else exit_codes.CLEAN
