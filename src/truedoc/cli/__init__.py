"""The command line. Each verb is the module of its name, with `add_arguments(parser)` and `run(arguments)`."""

from collections.abc import Sequence

from truedoc.cli import exit_codes


def main(argv: Sequence[str] | None = None) -> int:
    try:
        # Imported here, so that Ctrl-C is quiet while the program loads too.
        from truedoc.cli.entry import run_verb

        return run_verb(argv)
    except KeyboardInterrupt:
        return exit_codes.INTERRUPTED
