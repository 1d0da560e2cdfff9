"""Lays out small projects, and opens them as the engine would."""

import contextlib
import io
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from truedoc.cli import main
from truedoc.engine.options import Options
from truedoc.engine.plan import make_plan
from truedoc.engine.recording import RecordingProject

REPOSITORY = Path(__file__).parents[2]
"""The root of truedoc's own repository."""
COMMAND = [sys.executable, "-m", "truedoc"]
"""Starts truedoc in a process of its own."""


def write_files(root, files):
    """Write `{path: text or bytes}` exactly, with no newline translation."""
    for path, content in files.items():
        target = Path(root, path)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def open_project(root, files=None, **options):
    """A `Project` over a folder, after writing any files into it. The keywords are those of `Options`."""
    write_files(root, files or {})
    plan = make_plan(Options(cwd=str(root), **options))
    return RecordingProject(plan.tree(), plan.config)


def git(root, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "core.autocrlf=false"]
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    done = subprocess.run(["git", *identity, *arguments], cwd=root, env=environment, check=True, capture_output=True)
    return done.stdout.decode().strip()


def commit_all(root, message="change"):
    """Commit the folder as it stands, making it a repository first if need be."""
    if not Path(root, ".git").exists():
        git(root, "init", "-q", "-b", "main")
    git(root, "add", "-A")
    git(root, "commit", "-q", "--allow-empty", "-m", message)
    return git(root, "rev-parse", "HEAD")


class Ran(NamedTuple):
    code: int
    out: str
    err: str


def truedoc(root, *arguments):
    """Run the command line in this process, from `root`."""
    out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), io.StringIO()
    with contextlib.chdir(root), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
    out.flush()
    return Ran(code, out.buffer.getvalue().decode(), err.getvalue())


def check_json(root, *arguments):
    """The JSON report of a run that must not fail or crash."""
    ran = truedoc(root, "check", "-v", "--output-format", "json", *arguments)
    assert ran.code in (0, 1), ran.err
    return json.loads(ran.out)
