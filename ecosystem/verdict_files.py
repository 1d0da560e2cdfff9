"""The model-labelled verdicts on each project's findings. One is kept for good, also once its finding is gone.

A project's file has a line for each place: path, line, column, rule, verdict, and `shown` or `hidden` for what the
default run last did with it.
"""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from projects import folder_name

JUDGED = ("real", "noise", "false")
UNREAD = "unread"


class Place(NamedTuple):
    path: str
    line: int
    column: int
    rule: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column} {self.rule}"


class Verdict(NamedTuple):
    label: str
    is_shown: bool


def read_verdicts(project: str) -> dict[Place, Verdict]:
    file = _file(project)
    rows = [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()] if file.exists() else []
    return {
        Place(path, int(line), int(column), rule): Verdict(label, state == "shown")
        for path, line, column, rule, label, state in rows
    }


def write_verdicts(project: str, verdicts: dict[Place, Verdict]) -> None:
    """Store them all, but for those that nobody read and that are no longer shown."""
    rows = [
        (*place, label, "shown" if is_shown else "hidden")
        for place, (label, is_shown) in sorted(verdicts.items())
        if is_shown or label != UNREAD
    ]
    _file(project).write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")


def _file(project: str) -> Path:
    return Path(__file__).with_name("verdicts") / f"{folder_name(project)}.tsv"
