#!/usr/bin/env python3
"""Measures "pages to reread" on real commits that changed code and docs together, with their docs edits left out.

A commit counts if it modifies both a module and a page, neither among tests, examples or release notes. The newest are
taken, whatever their edits are about. It is a hit if a listed passage holds a line that the commit edited, or a place
at which it added lines; the blank lines after a passage count as part of it.
"""

from __future__ import annotations

import argparse
import re
import statistics
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from projects import PINS, check_out, chosen, git, lay_out
from runs import report_on

_PAGE = re.compile(r"\.(?:mdx?|rst|qmd)$")
_NO_MANUAL = re.compile(r"(?i)change|histor|releas|news|whats.?new|contribut|agents|claude|(?:^|/)(?:tests?|\.\w+)/")
_NO_PRODUCT = re.compile(
    r"(?:^|/)(?:tests?|testing|docs?|docs_src|examples?|scripts|\.\w+)/|(?:^|/)(?:setup|conftest)\.py"
)
_HUNK = re.compile(r"(?m)^@@ -(\d+)(?:,(\d+))? ")
_MOST_COMMITS_SEARCHED = 1000

Edits = dict[str, list[range]]
"""For each page, the lines of its old text that a commit replaced. An addition counts as the line before it."""


def commits_with_both(tree: Path, newest: str, count: int) -> Iterator[str]:
    commits = git(tree, "rev-list", "--first-parent", f"--max-count={_MOST_COMMITS_SEARCHED}", newest).split()
    return islice((commit for commit in commits[:-1] if _modifies_both(tree, commit)), count)


def _modifies_both(tree: Path, commit: str) -> bool:
    paths = _changed(tree, commit, "M")
    return any(map(_is_manual, paths)) and any(path.endswith(".py") and not _NO_PRODUCT.search(path) for path in paths)


def _is_manual(path: str) -> bool:
    return bool(_PAGE.search(path)) and not _NO_MANUAL.search(path)


def _changed(tree: Path, commit: str, kinds: str) -> list[str]:
    names = git(tree, "diff-tree", "-r", "-z", "--name-only", f"--diff-filter={kinds}", f"{commit}~1", commit)
    return names.split("\0")[:-1]


def leave_docs_out(project: str, clones: Path, commit: str, tree: Path) -> Edits:
    """Check out a commit with all pages as its parent had them, and return what it did to the manual."""
    check_out(project, clones, commit, tree)
    for path in filter(_PAGE.search, _changed(tree, commit, "A")):
        (tree / path).unlink()
    for path in filter(_PAGE.search, _changed(tree, commit, "MD")):
        git(tree, "checkout", f"{commit}~1", "--", path, check=False)
    edits: Edits = {}
    for path in filter(_is_manual, _changed(tree, commit, "M")):
        lines = (tree / path).read_text(encoding="utf-8", errors="replace").split("\n")
        for start, count in _HUNK.findall(git(tree, "diff-tree", "-p", "-U0", f"{commit}~1", commit, "--", path)):
            first = int(start)
            while first > 1 and not lines[first - 1].strip():
                first -= 1
            edits.setdefault(path, []).append(range(first, int(start) + max(1, int(count or 1))))
    return edits


def holds_an_edit(passage: dict[str, Any], edits: Edits) -> bool:
    return any(
        each.start <= passage["end_line"] and passage["line"] < each.stop for each in edits.get(passage["path"], ())
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", help="parts of the names of pinned projects")
    parser.add_argument("--clones", type=Path, required=True, help="folder of clones, each named owner+name")
    parser.add_argument("--work", type=Path, required=True, help="scratch folder for the work trees")
    parser.add_argument("--count", type=int, default=5, help="how many commits of each project")
    options = parser.parse_args()
    commits = hits = firsts = pages = 0
    lengths: list[int] = []
    for project in chosen(options.projects):
        tree = lay_out(project, options.clones, options.work / "replay")
        for commit in commits_with_both(tree, PINS[project]["commit"], options.count):
            edits = leave_docs_out(project, options.clones, commit, tree)
            # The list doesn't depend on the rules, so a cheap one will do.
            listed = report_on(tree, "--since", "HEAD~1", "--select", "unreadable-snapshot")["reread"]
            held = [holds_an_edit(passage, edits) for passage in listed]
            commits += 1
            hits += any(held)
            firsts += any(held[:1])
            pages += any(passage["path"] in edits for passage in listed)
            lengths += [passage["end_line"] - passage["line"] + 1 for passage in listed]
            marks = "".join("x" if each else "." for each in held)
            print(f"{marks:5} {project} {git(tree, 'log', '-1', '--format=%h %s').strip()}", flush=True)
    print(
        f"{commits} commits: an edited passage was listed in {hits}, and first in {firsts}; an edited page in {pages}"
    )
    print(f"{len(lengths)} passages listed, of {statistics.median(lengths or [0]):.0f} lines at the median")


if __name__ == "__main__":
    main()
