"""Runs truedoc with every rule on, in a process of its own whose memory and CPU time are capped."""

import json
import resource
import subprocess
import sys

from support.projects import COMMAND

KILL_AFTER_S = 180

_ADDRESS_SPACE = 2 * 1024**3
_CPU_S = 60
_WATCHED_RUN = """
import os, sys
from truedoc.cli import main

def watch(event, arguments):
    if event in ("open", "os.scandir", "os.listdir") and isinstance(arguments[0], (str, os.PathLike)):
        if os.path.realpath(arguments[0]).startswith(sys.argv[1]):
            os.write(2, f"OUTSIDE {arguments[0]}\\n".encode())
    elif event in ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn"):
        if os.path.basename(os.fsdecode(arguments[0])) != "git":
            os.write(2, f"STARTED {arguments[0]}\\n".encode())

sys.addaudithook(watch)
sys.exit(main(sys.argv[2:]))
"""


def _cap():
    resource.setrlimit(resource.RLIMIT_CPU, (_CPU_S, _CPU_S))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (_ADDRESS_SPACE, _ADDRESS_SPACE))


def run_capped(root, *arguments):
    line = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(line, cwd=root, capture_output=True, text=True, timeout=KILL_AFTER_S, preexec_fn=_cap)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def run_watched(root, outside, *arguments):
    """A run that writes `OUTSIDE` to stderr if it opens anything there, and `STARTED` for any program but git."""
    line = [sys.executable, "-P", "-c", _WATCHED_RUN, str(outside), *arguments]
    return subprocess.run(line, cwd=root, capture_output=True, text=True, timeout=KILL_AFTER_S)


def findings_of(root, *arguments):
    done = run_capped(root, "check", "-v", "--select", "all", "--output-format", "json", *arguments)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)["findings"]


def refusals(findings):
    """The message of each `unreadable-file` finding, by path."""
    return {each["path"]: each["message"] for each in findings if each["rule"] == "unreadable-file"}
