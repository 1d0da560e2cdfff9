"""Runs truedoc on the pinned projects and compares its findings with the stored, model-labelled verdicts.

A verdict file has one line for each finding: path, line, column, rule, and `real`, `false` or `unread`.
Exits with 1 where a finding appeared or went away, or where truedoc failed.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from projects import chosen, folder_name, lay_out

VERDICTS = Path(__file__).with_name("verdicts")


class Place(NamedTuple):
    path: str
    line: int
    column: int
    rule: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column} {self.rule}"


def findings_in(tree: Path) -> dict[Place, str]:
    """Each default finding, with its message."""
    command = [sys.executable, "-m", "truedoc", "check", "--no-cache", "--output-format", "json"]
    environment = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    done = subprocess.run(command, cwd=tree, env=environment, capture_output=True, text=True, check=False)
    if done.returncode > 1:
        raise SystemExit(f"truedoc failed on {tree.name}:\n{done.stderr}")
    return {Place(*map(row.get, Place._fields)): row["message"] for row in json.loads(done.stdout)["findings"]}


def read_verdicts(file: Path) -> dict[Place, str]:
    rows = [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()] if file.exists() else []
    return {Place(path, int(line), int(column), rule): verdict for path, line, column, rule, verdict in rows}


def write_verdicts(file: Path, verdicts: dict[Place, str]) -> None:
    lines = ["\t".join(map(str, (*place, verdict))) + "\n" for place, verdict in sorted(verdicts.items())]
    file.write_text("".join(lines), encoding="utf-8")


def print_precision(title: str, tallies: dict[str, Counter[str]]) -> None:
    print(f"\n| {title} | Findings | Read | Real | Precision |\n|---|--:|--:|--:|--:|")
    for name, tally in [
        *sorted(tallies.items(), key=lambda row: row[0].lower()),
        ("All", sum(tallies.values(), Counter())),
    ]:
        read = tally["real"] + tally["false"]
        precision = f"{tally['real'] / read:.1%}" if read else ""
        print(f"| {name} | {tally.total()} | {read} | {tally['real']} | {precision} |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the projects whose names hold one of these words")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of git clones, each named owner+name")
    parser.add_argument("--work", type=Path, help="keep the work trees here between runs")
    parser.add_argument("--update", action="store_true", help="store today's findings, the new ones as `unread`")
    options = parser.parse_args()
    by_project: defaultdict[str, Counter[str]] = defaultdict(Counter)
    by_rule: defaultdict[str, Counter[str]] = defaultdict(Counter)
    differs = False
    with tempfile.TemporaryDirectory() as scratch:
        for project in chosen(options.names):
            found = findings_in(lay_out(project, options.clones, options.work or Path(scratch)))
            file = VERDICTS / f"{folder_name(project)}.tsv"
            stored = read_verdicts(file)
            for place in sorted(found.keys() ^ stored.keys()):
                differs = True
                change = (
                    f"+ {project} {place}: {found[place]}"
                    if place in found
                    else f"- {project} {place}: was {stored[place]}"
                )
                print(change, flush=True)
            verdicts = {place: stored.get(place, "unread") for place in found}
            by_project[project].update(verdicts.values())
            for place, verdict in verdicts.items():
                by_rule[place.rule][verdict] += 1
            if options.update:
                write_verdicts(file, verdicts)
    print_precision("Project", by_project)
    print_precision("Rule", by_rule)
    return int(differs and not options.update)


if __name__ == "__main__":
    sys.exit(main())
