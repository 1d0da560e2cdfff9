"""Prints where the CPU time of cold runs goes, with one worker, summed over the projects. Unix only.

Time counts toward the innermost package on the stack, but all that happens within an import, the compiling of a
pattern or the trial of a fix counts toward that.
"""

from __future__ import annotations

import argparse
import gc
import multiprocessing
import os
import signal
import time
from collections import Counter
from pathlib import Path
from types import FrameType

_INTERVAL_S = 0.002
_WHOLE = {
    "importlib._bootstrap": "Imports",
    "re._compiler": "Compiling regular expressions",
    "truedoc.engine.fixes.vetting": "Trying fixes",
}
"""The first of these modules that is on the stack takes the time."""
_HELPERS = ("truedoc.text.", "truedoc.queries.", "truedoc.engine.project")
"""Their time is their caller's."""
_SPLIT_FURTHER = ("syntax",)


def _work_at(frame: FrameType | None) -> str:
    modules = []
    while frame:
        modules.append(frame.f_globals.get("__name__", ""))
        frame = frame.f_back
    if whole := next((work for module, work in _WHOLE.items() if module in modules), None):
        return whole
    own = (each for each in modules if each.startswith("truedoc.") and not each.startswith(_HELPERS))
    package, *rest = next(own, "truedoc.cli").split(".")[1:]
    return f"`{package}/{rest[0]}`" if package in _SPLIT_FURTHER else f"`{package}`"


def seconds_by_work(root: Path) -> dict[str, float]:
    """Check a project. Call it in a new process, which has yet to import truedoc."""
    seconds: dict[str, float] = {}
    last = time.process_time()

    def sample(number: int, frame: FrameType | None) -> None:
        nonlocal last
        spent, work = time.process_time() - last, _work_at(frame)
        seconds[work] = seconds.get(work, 0) + spent
        last = time.process_time()

    gc.disable()
    os.chdir(root)
    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, _INTERVAL_S, _INTERVAL_S)
    from truedoc.cli import main

    code = main(["check", "--no-cache", "--quiet", "--exit-zero", "--output-file", os.devnull])
    signal.setitimer(signal.ITIMER_PROF, 0)
    if code:
        raise RuntimeError(f"truedoc failed on {root.name}")
    return seconds | {"git": os.times().children_user + os.times().children_system}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    os.environ["TRUEDOC_WORKERS"] = "1"
    os.environ.pop("VIRTUAL_ENV", None)
    total: Counter[str] = Counter()
    for root in parser.parse_args().projects:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            total.update(pool.apply(seconds_by_work, (root.resolve(),)))
    print("| Work | Share |\n|---|--:|")
    for work, seconds in total.most_common():
        print(f"| {work} | {seconds / total.total():.1%} |")
    print(f"\n{total.total():.1f} CPU seconds in all.")


if __name__ == "__main__":
    main()
