"""Runs git so that nothing in the checked repository's own configuration can run a program."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from subprocess import DEVNULL, PIPE

# Plumbing and `log` only: none of these reads the work tree's content, so no filter driver runs.
_READING_COMMANDS = frozenset(
    {"cat-file", "config", "diff-tree", "log", "ls-files", "ls-tree", "merge-base", "rev-list", "rev-parse", "show-ref"}
)
_SETTINGS = (
    "core.fsmonitor=false",
    "core.quotepath=false",
    "log.showSignature=false",
    "log.mailmap=false",
    "protocol.allow=never",
)
_ENVIRONMENT = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "LC_ALL": "C"}
_TIME_LIMIT_S = 60
_PATIENCE_S = 2


def git_command(root: Path, command: str, *arguments: str) -> tuple[list[str], dict[str, str]]:
    """The command line and environment for a git command that only reads."""
    if command not in _READING_COMMANDS:
        raise ValueError(f"git {command} is not known to be free of side effects")
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    no_drivers = ("--no-ext-diff", "--no-textconv") if command in ("log", "diff-tree") else ()
    line = ["git", "--no-pager", "-C", str(root), *settings, command, *no_drivers, *arguments]
    # A hook's GIT_DIR would point at the repository that the hook runs in, whichever one is checked.
    inherited = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")}
    return line, inherited | _ENVIRONMENT


def run_git(root: Path, command: str, *arguments: str, is_stuck: Callable[[], bool] = lambda: False) -> str | None:
    """What git prints, or None where it is missing or fails. `is_stuck` is asked once it has taken a while."""
    line, environment = git_command(root, command, *arguments)
    try:
        with subprocess.Popen(line, env=environment, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL) as git:
            try:
                printed = _output(git, is_stuck)
            finally:
                git.kill()
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None
    return os.fsdecode(printed) if git.returncode == 0 else None


def _output(git: subprocess.Popen[bytes], is_stuck: Callable[[], bool]) -> bytes:
    try:
        return git.communicate(timeout=_PATIENCE_S)[0]
    except subprocess.TimeoutExpired:
        if is_stuck():
            raise
    return git.communicate(timeout=_TIME_LIMIT_S - _PATIENCE_S)[0]
