"""Runs truedoc on a work tree as a new user would."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from verdict_files import Place


def findings_in(tree: Path, *arguments: str) -> dict[Place, dict[str, Any]]:
    """Each finding, as the JSON gives it."""
    return {place_of(row): row for row in report_on(tree, *arguments)["findings"]}


def run_check(tree: Path, *arguments: str, cache: Path | None = None) -> subprocess.CompletedProcess[str]:
    """Run `truedoc check` for its JSON, with no virtual environment in sight, and with a cache only if one is given."""
    caching = ["--cache-dir", str(cache.resolve())] if cache else ["--no-cache"]
    command = [sys.executable, "-m", "truedoc", "check", *caching, "--output-format", "json", *arguments]
    environment = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    return subprocess.run(command, cwd=tree, env=environment, capture_output=True, text=True, check=False)


def has_failed(done: subprocess.CompletedProcess[str]) -> bool:
    """Whether the run gave no report. Python itself also exits with 1, as when truedoc isn't installed."""
    return done.returncode not in (0, 1) or not done.stdout


def report_on(tree: Path, *arguments: str, cache: Path | None = None) -> dict[str, Any]:
    """The JSON report. A run that fails ends the script."""
    done = run_check(tree, *arguments, cache=cache)
    if has_failed(done):
        raise SystemExit(f"truedoc failed on {tree.name}:\n{done.stderr}")
    report: dict[str, Any] = json.loads(done.stdout)
    return report


def place_of(row: dict[str, Any]) -> Place:
    return Place(*(row[field] for field in Place._fields))
