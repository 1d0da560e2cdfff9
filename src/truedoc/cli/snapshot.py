"""`truedoc snapshot`."""

from __future__ import annotations

import argparse
import difflib
import os
import re
import shlex
from pathlib import Path

from truedoc.cli import exit_codes
from truedoc.cli.streams import emit, tell
from truedoc.commands.snapshot_file import NewerFormat, Recording, parse_snapshot, render_snapshot, snapshot_path
from truedoc.config.errors import UsageError
from truedoc.engine.snapshots import Walk, record
from truedoc.report.terminal import printable
from truedoc.text import Source, Unreadable
from truedoc.text.plurals import counted
from truedoc.workspace.locate import find_root, is_inside
from truedoc.workspace.writing import write_atomically

_MOST_LEVELS = 16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, defaults = parser.add_argument, Walk(())
    add("command", nargs="+", metavar="COMMAND", help="the program; quote it, or put -- first, if it has options")
    add("--check", action="store_true", help="write nothing, and fail if the recorded file is out of date")
    add("--name", help="what the docs call the program (default: the last word of COMMAND)")
    add("--hidden", action="append", default=[], metavar="WORDS", help="also visit a subcommand that the help hides")
    add("--program-version", metavar="VERSION", help="its version, so that pages which pin another are left alone")
    add("--timeout", type=float, default=defaults.time_limit, metavar="SECONDS", help="for each run (default: 30)")
    add("--depth", type=int, default=defaults.depth, metavar="N", help="levels of subcommands to visit (default: 6)")


def run(arguments: argparse.Namespace) -> int:
    words = _words(arguments.command)
    name = arguments.name or os.path.basename(words[-1]).removesuffix(".exe")
    if not re.fullmatch(r"\w[\w.+-]*", name):
        raise UsageError(f"`{name}` can't be the name of a program; give one with --name")
    if not arguments.timeout > 0 or not 0 <= arguments.depth <= _MOST_LEVELS:
        raise UsageError(f"--timeout must be above 0, and --depth from 0 to {_MOST_LEVELS}")
    root, shown = find_root(Path.cwd(), []).folder, snapshot_path(name)
    path = root / shown
    if not is_inside(path, root):
        raise UsageError(f"{shown} leads out of the repository")
    if os.path.lexists(path) and not path.is_file():
        raise UsageError(f"{shown} is not a regular file")
    old_text, old = _recorded(path, shown)
    hidden = tuple(sorted({*arguments.hidden} or (old.hidden if old else ())))
    hidden = tuple(each for each in hidden if each.strip())
    walk = Walk(words, hidden, arguments.timeout, arguments.depth)
    program = record(name, walk, lambda warning: tell(f"warning: {warning}"))
    version = arguments.program_version or (old.program.version if old else None)
    text = render_snapshot(Recording(program._replace(version=version), hidden))
    if old and render_snapshot(old) == text:
        tell(f"{shown} is up to date")
        return exit_codes.CLEAN
    if arguments.check:
        lines = difflib.unified_diff(old_text.split("\n"), text.split("\n"), shown, f"{name} --help", lineterm="")
        emit("".join(f"{printable(line)}\n" for line in lines) if old_text else "")
        tell(f"{shown} is {'out of date' if path.exists() else 'missing'}; run this command without --check")
        return exit_codes.FINDINGS
    # The old version no longer describes a program that has changed.
    text = render_snapshot(Recording(program._replace(version=arguments.program_version), hidden))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text.encode())
    except OSError as error:
        raise UsageError(f"can't write {shown}: {error.strerror}") from None
    count = sum(1 for _ in program.root.walk())
    tell(f"recorded {counted(count, 'command')} in {shown}")
    return exit_codes.CLEAN


def _words(given: list[str]) -> list[str]:
    try:
        words = shlex.split(given[0]) if len(given) == 1 and not os.path.exists(given[0]) else given
    except ValueError as error:
        raise UsageError(f"COMMAND can't be split into words: {error}") from None
    if not words:
        raise UsageError("COMMAND is empty")
    return words


def _recorded(path: Path, shown: str) -> tuple[str, Recording | None]:
    """The file's text and content. One that is corrupt may be replaced, but not one from a newer truedoc."""
    try:
        source = Source.from_bytes(shown, path.read_bytes())
    except (FileNotFoundError, Unreadable):
        return "", None
    except OSError as error:
        raise UsageError(f"can't read {shown}: {error.strerror}") from None
    try:
        return source.text, parse_snapshot(source)
    except NewerFormat as error:
        raise UsageError(f"{shown} was left as it is: {error}") from None
    except Unreadable:
        return source.text, None
