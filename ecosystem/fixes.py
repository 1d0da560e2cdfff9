"""Draws a seeded sample of the fixes that truedoc offers on the pinned projects, and prints each as a diff to judge.

A fix is right if the project's maintainers would merge it as it stands.
"""

from __future__ import annotations

import argparse
import difflib
import json
import random
import sys
from pathlib import Path
from typing import Any, NamedTuple

from projects import chosen, folder_name, lay_out
from runs import place_of, report_on

from truedoc.engine.fixes.edits import Unfixable, apply_edits
from truedoc.findings import Edit
from truedoc.text import Location, decode

Row = dict[str, Any]


class Offered(NamedTuple):
    project: str
    finding: Row


def findings_of(project: str, options: argparse.Namespace) -> list[Row]:
    """The project's findings, from its stored report if there is one. A new report is stored for the next draw."""
    stored = options.reports / f"{folder_name(project)}.json" if options.reports else None
    if stored and stored.exists():
        return list(json.loads(stored.read_text(encoding="utf-8"))["findings"])
    report = report_on(tree_of(project, options))
    if stored:
        stored.parent.mkdir(parents=True, exist_ok=True)
        stored.write_text(json.dumps(report), encoding="utf-8")
    return list(report["findings"])


def tree_of(project: str, options: argparse.Namespace) -> Path:
    return lay_out(project, options.clones, options.work)


def is_wanted(finding: Row, options: argparse.Namespace) -> bool:
    if finding["fix"] is None or options.safety not in (None, finding["fix"]["safety"]):
        return False
    return not options.rule or finding["rule"] in options.rule


def diff_of(fix: Row, tree: Path, context: int) -> list[str]:
    """The lines of a unified diff. The JSON spells each edit as it is to be written."""
    edits = [Edit(Location(*(each[field] for field in Location._fields)), each["text"]) for each in fix["edits"]]
    lines: list[str] = []
    for path in sorted({edit.location.path for edit in edits}):
        before = (tree / path).read_bytes()
        try:
            after = apply_edits(path, before, sorted(edit for edit in edits if edit.location.path == path))
        except Unfixable as reason:
            lines.append(f"{path} can't be edited: {reason}")
            continue
        old, new = (decode(path, data).text.splitlines() for data in (before, after))
        lines += difflib.unified_diff(old, new, f"a/{path}", f"b/{path}", n=context, lineterm="")
    return lines


def print_fix(number: int, offered: Offered, options: argparse.Namespace) -> None:
    project, finding = offered
    print(f"## {number}. {project} {place_of(finding)} ({finding['fix']['safety']})")
    print(finding["message"])
    if finding["help"]:
        print(f"help: {finding['help']}")
    for related in finding["related"]:
        print(f"{related['path']}:{related['line']}: {related['message']}")
    print(*diff_of(finding["fix"], tree_of(project, options), options.context), "", sep="\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", help="only the projects whose names hold one of these words")
    add("--clones", type=Path, required=True, help="a folder of git clones, each named owner+name")
    add("--work", type=Path, required=True, help="where the work trees are kept")
    add("--reports", type=Path, help="a folder of JSON reports, each named owner+name.json; missing ones are added")
    add("--size", type=int, default=100, help="how many fixes to draw (default: 100)")
    add("--seed", type=int, default=1, help="default: 1")
    add("--safety", choices=("safe", "unsafe"), help="draw only fixes of this kind")
    add("--rule", action="append", help="draw only this rule's fixes; may be repeated")
    add("--context", type=int, default=3, help="the lines to show around each change (default: 3)")
    options = parser.parse_args()
    if options.size < 0:
        parser.error("--size can't be negative")
    offered = [
        Offered(project, finding)
        for project in sorted(chosen(options.names))
        for finding in findings_of(project, options)
        if is_wanted(finding, options)
    ]
    drawn = sorted(random.Random(options.seed).sample(range(len(offered)), min(options.size, len(offered))))
    for number, index in enumerate(drawn, 1):
        print_fix(number, offered[index], options)
    safe = sum(offered[index].finding["fix"]["safety"] == "safe" for index in drawn)
    print(
        f"Drew {len(drawn)} of {len(offered)} fixes with seed {options.seed}: {safe} safe, {len(drawn) - safe} unsafe."
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
