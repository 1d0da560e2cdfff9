"""Runs git so that nothing in the checked repository's own configuration can run a program."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import NamedTuple

# Plumbing and `log` only: none of these reads the work tree's content, so no filter driver runs.
_READING_COMMANDS = frozenset(
    {"cat-file", "config", "diff-tree", "log", "ls-files", "ls-tree", "merge-base", "rev-list", "rev-parse", "show-ref"}
)
_SETTINGS = (
    "core.fsmonitor=false",
    "core.quotepath=false",
    "core.useReplaceRefs=true",
    "log.showSignature=false",
    "log.mailmap=false",
    "protocol.allow=never",
)
_ENVIRONMENT = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "LC_ALL": "C"}
# A hook's GIT_DIR would point at the repository that the hook runs in, whichever one is checked. The others would
# change what history looks like from one run to the next.
_NOT_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_NO_REPLACE_OBJECTS", "GIT_REPLACE_REF_BASE")
_TIME_LIMIT_S = 60
_PATIENCE_S = 2

_SAY_NO_IN_SILENCE = frozenset({"config", "merge-base", "rev-parse", "show-ref"})
_NO_SUCH_THING = ("does not exist in", "exists on disk, but not in", "invalid object name", "unknown revision")
_LONGEST_REASON = 600


class GitFailure(NamedTuple):
    """Git gave no answer, and may give one when it is asked again."""

    reason: str
    """In git's own words where it had any, on one line."""


GitAnswer = str | GitFailure | None
"""What git printed, or None where it said that there is no such revision, path or setting."""

LIST_REMOTES = ("config", "--local", "--no-includes", "--get-regexp", r"^remote\..*\.url$")
NOT_INSTALLED = GitFailure("git is not installed")


def git_command(root: Path, command: str, *arguments: str) -> tuple[list[str], dict[str, str]]:
    """The command line and environment for a git command that only reads."""
    if command not in _READING_COMMANDS:
        raise ValueError(f"git {command} is not known to be free of side effects")
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    no_drivers = ("--no-ext-diff", "--no-textconv") if command in ("log", "diff-tree") else ()
    line = ["git", "--no-pager", "-C", str(root), *settings, command, *no_drivers, *arguments]
    inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    # Nothing cheap tells that the obsolete file of grafts has changed, so it isn't read.
    return line, inherited | _ENVIRONMENT | {"GIT_GRAFT_FILE": os.path.join(os.devnull, "none")}


def run_git(root: Path, command: str, *arguments: str) -> str | None:
    """What git prints, or None for whatever reason it doesn't."""
    return printed_by(ask_git(root, command, *arguments))


def printed_by(answer: GitAnswer) -> str | None:
    return answer if isinstance(answer, str) else None


def ask_git(root: Path, command: str, *arguments: str, is_stuck: Callable[[], bool] = lambda: False) -> GitAnswer:
    """Git's answer, or why there is none. `is_stuck` is asked once it has taken a while."""
    line, environment = git_command(root, command, *arguments)
    try:
        with subprocess.Popen(line, env=environment, stdin=DEVNULL, stdout=PIPE, stderr=PIPE) as git:
            try:
                printed, complaint = _output(git, is_stuck)
            finally:
                git.kill()
    except ValueError:  # a NUL in an argument, which no path or revision has
        return None
    except FileNotFoundError:
        return NOT_INSTALLED
    except OSError as error:
        return GitFailure(f"it could not be started: {error.strerror}")
    except subprocess.TimeoutExpired:
        return GitFailure(f"`git {command}` did not finish in time")
    if git.returncode == 0:
        return os.fsdecode(printed)
    return _as_failure(command, git.returncode, complaint.decode(errors="replace"))


def _as_failure(command: str, status: int, complaint: str) -> GitFailure | None:
    """The failure behind an exit status other than 0, or None where that is git's way to say "there is none"."""
    if status == 1 and not complaint and command in _SAY_NO_IN_SILENCE:
        return None
    if command in ("cat-file", "rev-parse") and any(words in complaint for words in _NO_SUCH_THING):
        return None
    lines = (line.strip().removeprefix("fatal: ") for line in complaint.splitlines())
    reason = " ".join(filter(None, lines))[:_LONGEST_REASON]
    return GitFailure(reason or f"`git {command}` ended with status {status}")


def _output(git: subprocess.Popen[bytes], is_stuck: Callable[[], bool]) -> tuple[bytes, bytes]:
    try:
        return git.communicate(timeout=_PATIENCE_S)
    except subprocess.TimeoutExpired:
        if is_stuck():
            raise
    return git.communicate(timeout=_TIME_LIMIT_S - _PATIENCE_S)
