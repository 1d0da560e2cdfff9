"""Gives one command line to truedoc's reading of a program, and to the program itself."""

import contextlib
import io
import shlex
import sys
from unittest import mock

from truedoc.commands.matching import match
from truedoc.commands.parsers.python_program import python_program
from truedoc.commands.tokens import tokens_of
from truedoc.snippets.shell import parse_shell
from truedoc.text import Fragment, Location, Source

from support.projects import open_project


def program_from(root, source, **modules):
    """What truedoc makes of `tool.py`, beside any further modules."""
    files = {"tool.py": source} | {f"{name}.py": text for name, text in modules.items()}
    return python_program(open_project(root, files), "tool.py", "", "")


def faults_of(program, words):
    line = words if isinstance(words, str) else shlex.join(words)
    (command,) = parse_shell(Fragment.of(Source("page.md", f"tool {line}"))).commands
    found = match(program, tokens_of(command.words[1:]), Location.of_line("page.md"), is_complete=True)
    return [(fault.kind, fault.written) for fault in found.faults]


def really_accepts(source, words):
    """Run the program, in this process for speed."""
    silence = io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["tool", *words]),
        contextlib.redirect_stdout(silence),
        contextlib.redirect_stderr(silence),
    ):
        try:
            exec(source, {"__name__": "__main__"})
        except SystemExit as stop:
            return not stop.code
    return True
