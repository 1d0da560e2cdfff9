"""Picks the verb, and turns every way that it can end into an exit code with no traceback."""

from __future__ import annotations

import argparse
import importlib
import sys
from collections.abc import Sequence
from typing import NoReturn

import truedoc
from truedoc.cli import exit_codes
from truedoc.cli.streams import emit, tell
from truedoc.config.errors import UsageError

VERBS = {
    "init": "Set truedoc up in a project: settings, a baseline, a CI job and a pre-commit hook",
    "check": "Check the docs against the code",
    "coverage": "Show how much of each page was checked, and why the rest wasn't",
    "baseline": "Accept today's findings, so that only new ones fail",
    "snapshot": "Record a program's commands and options from its --help",
    "rule": "List the rules, or print one's manual",
    "server": "Run the language server on stdin and stdout",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def build_parser(verbs: Sequence[str] = tuple(VERBS)) -> argparse.ArgumentParser:
    """The parser of the command line. Only `verbs` get their arguments, so that start-up imports little."""
    parser = _Parser(prog="truedoc", description="A type checker for documentation.", allow_abbrev=False)
    parser.add_argument("-V", "--version", action="version", version=f"truedoc {truedoc.__version__}")
    subparsers = parser.add_subparsers(prog="truedoc", dest="verb", metavar="COMMAND", required=True)
    for verb, summary in VERBS.items():
        subparser = subparsers.add_parser(verb, help=summary, description=f"{summary}.", allow_abbrev=False)
        if verb in verbs:
            importlib.import_module(f"truedoc.cli.{verb}").add_arguments(subparser)
    return parser


def run_verb(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        parser = build_parser(words[:1])
        arguments, rest = parser.parse_known_args(words)
        # argparse takes one run of paths; as in ruff, more may follow the flags.
        if rest and (not hasattr(arguments, "paths") or any(word.startswith("-") for word in rest)):
            raise UsageError(f"unexpected argument `{rest[0]}` (see `truedoc {arguments.verb} --help`)")
        if rest:
            arguments.paths += rest
        code: int = importlib.import_module(f"truedoc.cli.{arguments.verb}").run(arguments)
    except UsageError as error:
        tell(f"error: {error}")
        return exit_codes.USAGE
    except SystemExit:  # argparse has printed the help or the version
        emit("")
        raise
    except Exception as error:
        if "-v" in words or "--verbose" in words:
            sys.excepthook(type(error), error, error.__traceback__)
        tell(f"internal error: {type(error).__name__}: {error}. This is a bug in truedoc; -v shows where.")
        return exit_codes.INTERNAL
    return code
