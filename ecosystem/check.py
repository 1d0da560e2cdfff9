"""Runs truedoc on the pinned projects and compares its findings with the stored, model-labelled verdicts.

Exits with 1 where a finding appeared or went away, or where truedoc failed.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from projects import chosen, lay_out
from runs import findings_in
from verdict_files import JUDGED, UNREAD, Verdict, read_verdicts, write_verdicts

Tally = Counter[Verdict]


def print_precision(title: str, tallies: dict[str, Tally]) -> None:
    print(f"\n| {title} | Findings | Read | Real | Precision | Real, not shown |\n|---|--:|--:|--:|--:|--:|")
    rows = sorted(tallies.items(), key=lambda row: row[0].lower())
    for name, tally in [*rows, ("All", sum(tallies.values(), Tally()))]:
        read = sum(tally[Verdict(label, is_shown=True)] for label in JUDGED)
        shown = read + tally[Verdict(UNREAD, is_shown=True)]
        real, lost = tally[Verdict("real", is_shown=True)], tally[Verdict("real", is_shown=False)]
        precision = f"{real / read:.1%}" if read else ""
        print(f"| {name} | {shown} | {read} | {real} | {precision} | {lost} |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the projects whose names hold one of these words")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of git clones, each named owner+name")
    parser.add_argument("--work", type=Path, help="keep the work trees here between runs")
    parser.add_argument("--update", action="store_true", help="store today's findings, the new ones as `unread`")
    options = parser.parse_args()
    by_project: defaultdict[str, Tally] = defaultdict(Counter)
    by_rule: defaultdict[str, Tally] = defaultdict(Counter)
    differs = False
    with tempfile.TemporaryDirectory() as scratch:
        for project in chosen(options.names):
            found = findings_in(lay_out(project, options.clones, options.work or Path(scratch)))
            stored = read_verdicts(project)
            verdicts = {}
            for place in sorted(found.keys() | stored.keys()):
                before = stored.get(place, Verdict(UNREAD, is_shown=False))
                now = verdicts[place] = before._replace(is_shown=place in found)
                if now != before:
                    differs = True
                    message = f": {found[place]['message']}" if now.is_shown else ""
                    print(f"{'+' if now.is_shown else '-'} {project} {place} ({now.label}){message}", flush=True)
                by_project[project][now] += 1
                by_rule[place.rule][now] += 1
            if options.update:
                write_verdicts(project, verdicts)
    print_precision("Project", by_project)
    print_precision("Rule", by_rule)
    return int(differs and not options.update)


if __name__ == "__main__":
    sys.exit(main())
