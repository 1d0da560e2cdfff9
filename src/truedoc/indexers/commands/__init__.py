"""Answers the queries of `model.commands`."""

from truedoc.indexers.commands.makefiles import makefile
from truedoc.indexers.commands.programs import python_program
from truedoc.indexers.commands.snapshot_file import snapshot

__all__ = ["makefile", "python_program", "snapshot"]
