"""Runs git so that nothing in the checked repository's own configuration can run a program."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

# Plumbing and `log` only: none of these reads the work tree's content, so no filter driver runs.
_READING_COMMANDS = frozenset(
    {"cat-file", "config", "diff-tree", "log", "ls-files", "ls-tree", "merge-base", "rev-list", "rev-parse", "show-ref"}
)
_SETTINGS = ("core.fsmonitor=false", "core.quotepath=false", "log.showSignature=false", "protocol.allow=never")
_ENVIRONMENT = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "LC_ALL": "C"}
_TIME_LIMIT_S = 60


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


def run_git(root: Path, command: str, *arguments: str) -> str | None:
    """What git prints, or None where it is missing or fails."""
    line, environment = git_command(root, command, *arguments)
    try:
        done = subprocess.run(
            line, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIME_LIMIT_S, check=False
        )
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None
    return os.fsdecode(done.stdout) if done.returncode == 0 else None
