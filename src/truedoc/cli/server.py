"""`truedoc server`."""

from __future__ import annotations

import argparse
import os

from truedoc.cli import exit_codes
from truedoc.cli.run_flags import add_project_arguments
from truedoc.config.errors import UsageError
from truedoc.engine.options import Options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_project_arguments(parser)
    add = parser.add_argument
    add("--no-baseline", action="store_true", help="also show the findings that the baseline holds")
    add("--stdio", action="store_true", help="changes nothing; some editors always pass it")


def run(arguments: argparse.Namespace) -> int:
    try:
        from truedoc.server.features import serve
    except ImportError as error:
        if (error.name or "").partition(".")[0] not in ("pygls", "lsprotocol"):
            raise
        cure = "install truedoc with the extra `lsp`, or run `pip install 'pygls>=2'` in its environment"
        raise UsageError(f"the language server needs pygls 2 or later; {cure}") from None
    config, python = (path and os.path.abspath(path) for path in (arguments.config, arguments.python))
    options = Options(cwd=os.getcwd(), config=config, python=python, baseline=not arguments.no_baseline)
    # The protocol asks for exit code 1 where the editor leaves without a shutdown.
    return exit_codes.CLEAN if serve(options) else 1
