"""The command line. Each verb is the module of its name, with `add_arguments(parser)` and `run(arguments)`."""

import gc
import os
import sys
from collections.abc import Sequence

from truedoc.cli import exit_codes
from truedoc.cli.termination import unwinding_on_termination


def main(argv: Sequence[str] | None = None) -> int:
    try:
        # Imported here, so that Ctrl-C is quiet while the program loads too.
        from truedoc.cli.entry import run_verb

        return run_verb(argv)
    except KeyboardInterrupt:
        return exit_codes.INTERRUPTED


def run_process() -> int:
    """`main` for a process of its own. A check then ends without freeing its millions of objects one by one."""
    is_plain_check = sys.argv[1:2] == ["check"] and {"--fix", "--diff"}.isdisjoint(sys.argv)
    if is_plain_check:
        gc.disable()
    with unwinding_on_termination():
        code = main()
    if is_plain_check:
        os._exit(code)  # both streams are flushed as they are written
    return code
