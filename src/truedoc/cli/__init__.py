"""The command line. Each verb is the module of its name, with `add_arguments(parser)` and `run(arguments)`."""

from truedoc.cli.entry import main

__all__ = ["main"]
