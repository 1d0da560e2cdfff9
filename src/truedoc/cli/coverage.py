"""`truedoc coverage`."""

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
from truedoc.cli.streams import emit
from truedoc.report.coverage import json, text

# `full` and `concise` are what users of `truedoc check` are used to typing.
_FORMATS = {"text": text.render, "json": json.render, "full": text.render, "concise": text.render}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scope_arguments(parser, verbose="give every reason of each page", quiet="print only the figures of each page")
    add = parser.add_argument
    add("--output-format", choices=_FORMATS, default="text", metavar="{text,json}", help="default: text")
    add_output_arguments(parser, show_unknown="also list the place of each claim that wasn't checked")


def run(arguments: argparse.Namespace) -> int:
    checked = run_with_progress(options_from(arguments)._replace(baseline=False, explain=True), arguments)
    view = view_of(checked, arguments)
    emit(_FORMATS[arguments.output_format](checked.report.coverage, view), arguments.output_file)
    return exit_codes.INTERNAL if checked.report.crashes else exit_codes.CLEAN
