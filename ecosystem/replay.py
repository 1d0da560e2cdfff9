#!/usr/bin/env python3
"""Replays a project's history: runs `truedoc check --since HEAD~1` at each commit, and prints what it finds."""

from __future__ import annotations

import argparse
import json
import sys
import time
from collections import Counter
from pathlib import Path

from projects import PINS, check_out, chosen, git, lay_out
from runs import has_failed, run_check


def replay(project: str, options: argparse.Namespace) -> int:
    """Print the findings at each commit, and return the number of runs that failed."""
    # These trees leave their pinned commits, so they are kept apart from those that `check.py` reads.
    tree = lay_out(project, options.clones, options.work / "replay")
    newest = git(tree, "rev-list", "--first-parent", f"--max-count={options.count}", PINS[project]["commit"]).split()
    counts: Counter[str] = Counter()
    seconds = []
    failures = 0
    selection = ["--select", options.select] if options.select else []
    for commit in options.commit or reversed(newest):
        check_out(project, options.clones, commit, tree)
        started = time.monotonic()
        done = run_check(tree, "--since", "HEAD~1", *selection, cache=options.work / "cache")
        seconds.append(time.monotonic() - started)
        print(git(tree, "log", "-1", "--format=%h %s").strip(), flush=True)
        if has_failed(done):
            failures += 1
            print(f"  FAILED with exit code {done.returncode}: {done.stderr.strip()}", flush=True)
            continue
        for finding in json.loads(done.stdout)["findings"]:
            counts[finding["rule"]] += 1
            print(f"  {finding['path']}:{finding['line']} {finding['rule']}: {finding['message']}")
            for related in finding["related"]:
                print(f"      {related['path']}:{related['line']} {related['message']}")
    median = sorted(seconds)[len(seconds) // 2]
    print(f"{project}: {len(seconds)} commits, {failures} failed, median {median:.1f} s, {dict(counts.most_common())}")
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", help="parts of the names of pinned projects")
    parser.add_argument("--clones", type=Path, required=True, help="folder of clones, each named owner+name")
    parser.add_argument("--work", type=Path, required=True, help="scratch folder for the work trees and the cache")
    parser.add_argument("--count", type=int, default=50, help="how many first-parent commits, up to the pinned one")
    parser.add_argument("--commit", action="append", help="replay this commit instead; may be repeated")
    parser.add_argument("--select", help="only these rules or families")
    options = parser.parse_args()
    projects = [project for project in chosen(options.projects) if "commit" in PINS[project]]
    if not projects:
        parser.error("these projects are pinned to source releases, which have no history")
    return 1 if sum(replay(project, options) for project in projects) else 0


if __name__ == "__main__":
    sys.exit(main())
