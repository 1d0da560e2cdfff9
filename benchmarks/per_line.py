"""Prints the CPU time that each project's cold run takes for a line of input, and its ratio to the median project's.

A line of input is a line of a page, a notebook's cell, a Python file, a recipe or a config that the run has read.
Source in other languages, and data, cost time too but aren't counted.
"""

from __future__ import annotations

import argparse
import gc
import json
import multiprocessing
import os
import re
import statistics
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

TARGET = 3
"""How many times the median project's time for a line the worst project may take."""

_PAGES = r"\.(?:md|mdx|markdown|qmd|rmd|rst|rest|ipynb)"
_PYTHON = r"\.pyi?"
_RECIPES = r"\.(?:sh|bash|slurm|sbatch|mk|just)|(?:^|/)\.?(?:(?:gnu)?makefile|justfile)"
_CONFIGS = r"\.(?:ya?ml|toml|ini|cfg|json)"
_INPUT = re.compile(rf"(?i)(?:{_PAGES}|{_PYTHON}|{_RECIPES}|{_CONFIGS})$")
_LARGEST_CONFIG = 200_000
"""In characters. A longer YAML or JSON file is data."""


class Cost(NamedTuple):
    project: str
    lines: int
    seconds: float

    @property
    def microseconds_a_line(self) -> float:
        return 1e6 * self.seconds / self.lines


class _WatchedTree:
    """A file tree that notes which files are read."""

    def __init__(self, tree: Any) -> None:
        self._tree = tree
        self.read: set[str] = set()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._tree, name)

    def read_bytes(self, path: str) -> bytes:
        content = self._tree.read_bytes(path)
        self.read.add(path)
        return content


def cost_of(root: Path) -> Cost:
    """Check a project with one worker and no cache. Call it in a new process: the time includes start-up and git."""
    gc.disable()
    from truedoc.engine.checking import check_project
    from truedoc.engine.files import default_files
    from truedoc.engine.options import Options
    from truedoc.engine.plan import make_plan
    from truedoc.engine.project import AnsweringProject

    plan = make_plan(Options(cwd=str(root), cache=False))
    tree = _WatchedTree(plan.tree())
    project = AnsweringProject(tree, plan.config)
    report = check_project(project, plan)
    times = os.times()
    if report.crashes:
        raise RuntimeError(f"truedoc failed on {root.name}: {report.crashes[0]}")
    # A site may have pages of any suffix, as Django's end in `.txt`.
    paths = {*default_files(project), *filter(_INPUT.search, tree.read)}
    lines = sum(_lines_in(source.path, source.text) for source in map(project.source, paths) if source)
    return Cost(root.name, lines, times.user + times.system + times.children_user + times.children_system)


def _lines_in(path: str, text: str) -> int:
    if path.endswith(".ipynb"):
        return _lines_in_cells(text)
    is_data = path.endswith((".json", ".yaml", ".yml")) and len(text) > _LARGEST_CONFIG
    return 0 if is_data else len(text.splitlines())


def _lines_in_cells(notebook: str) -> int:
    try:
        return sum(len("".join(cell["source"]).splitlines()) for cell in json.loads(notebook)["cells"])
    except (ValueError, KeyError, TypeError):
        return 0


def costs_of(roots: Iterable[Path]) -> Iterator[Cost]:
    """Each project's cost, from a process of its own."""
    for root in roots:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            yield pool.apply(cost_of, (root.resolve(),))


def trees_in(folder: Path) -> list[Path]:
    """The work trees that `ecosystem/check.py --work` has laid out."""
    return sorted(each for each in folder.iterdir() if (each / ".git").exists())


def _median(costs: list[Cost]) -> float:
    return statistics.median(each.microseconds_a_line for each in costs)


def over_target(costs: list[Cost]) -> list[Cost]:
    limit = TARGET * _median(costs)
    return [each for each in costs if each.microseconds_a_line > limit]


def worst_against_median(costs: list[Cost]) -> str:
    median = _median(costs)
    worst = max(costs, key=lambda each: each.microseconds_a_line)
    ratio = f"{worst.microseconds_a_line / median:.1f} times the median of {median:.0f} µs, in {worst.project}"
    return f"{ratio}; {len(over_target(costs))} of {len(costs)} projects miss the target"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder of work trees that `ecosystem/check.py --work` leaves")
    parser.add_argument("names", nargs="*", help="only the projects whose names hold one of these words")
    options = parser.parse_args()
    os.environ.pop("VIRTUAL_ENV", None)
    words = [word.lower() for word in options.names] or [""]
    roots = [root for root in trees_in(options.work) if any(word in root.name.lower() for word in words)]
    if not roots:
        parser.error(f"{options.work} holds no such work tree")
    print("| Project | Lines | CPU seconds | µs a line |\n|---|--:|--:|--:|")
    costs = []
    for cost in costs_of(roots):
        costs.append(cost)
        print(f"| {cost.project} | {cost.lines:,} | {cost.seconds:.2f} | {cost.microseconds_a_line:.0f} |", flush=True)
    print(f"\nThe worst takes {worst_against_median(costs)} of {TARGET}.")


if __name__ == "__main__":
    main()
