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


def report_on(tree: Path, *arguments: str) -> dict[str, Any]:
    command = [sys.executable, "-m", "truedoc", "check", "--no-cache", "--output-format", "json", *arguments]
    environment = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    done = subprocess.run(command, cwd=tree, env=environment, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(f"truedoc failed on {tree.name}:\n{done.stderr}")
    report: dict[str, Any] = json.loads(done.stdout)
    return report


def place_of(row: dict[str, Any]) -> Place:
    return Place(*(row[field] for field in Place._fields))
