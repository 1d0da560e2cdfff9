"""Prints the CPU time of a check at one and at four times the size, for each shape whose name holds WORD.

    python fuzz/growth.py [--count N] [--readers] [--floods] [--over SECONDS] [--profile] [WORD...]

Linear growth gives a ratio near 4, and quadratic growth one near 16.
"""

import argparse
import cProfile
import os
import pstats
import signal
import sys
import tempfile
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from robustness.reader_projects import EVERYTHING, PAGE_SUFFIXES, READERS, reader_project
from robustness.shapes import FLOODS, FORMATS, PROJECT, SHAPES

from support.projects import truedoc
from support.txtar import Case

_CPU_LIMIT_S = 20
_SURROUNDINGS = {
    "text": ("github", "a {}\n"),
    "mkdocs": ("mkdocs", "{}a\n"),
    "mdx": ("mdx", "# {}a\n"),
    "rst": ("rst", "{}a\n"),
    "docstring": ("docstring", "Args:\n    {}a\n"),
    "code": ("github", "``a{}a``\n\n[a](a{}a)\n"),
    "blocks": ("github", "".join(f"~~~{name}\na{{}}a\n~~~\n" for name in ("python", "sh", "json", "yaml", "toml", ""))),
}


def flood_shapes():
    def shape(unit, name, around):
        return lambda count: FORMATS[name](around.replace("{}", unit * count))

    return {f"{unit!r} in {place}": shape(unit, *how) for unit in FLOODS for place, how in _SURROUNDINGS.items()}


def reader_floods():
    """A flood within the values of a reader's files, and one after their end. Its pages stay as they are."""

    def shape(unit, name, put):
        def project(count):
            def flooded(path, text):
                return text if path.endswith(PAGE_SUFFIXES) else put(text, unit * count)

            return reader_project(name, change=flooded)

        return project

    places = {"in": lambda text, flood: text.replace("§", flood), "after": lambda text, flood: f"{text}{flood}a\n"}
    return {
        f"{unit!r} {place} {name}": shape(unit, name, put)
        for name in READERS
        for unit in FLOODS
        for place, put in places.items()
    }


def shapes_for(arguments):
    """By name, the functions from a count to a case."""
    if arguments.readers:
        return reader_floods() if arguments.floods else {name: partial(reader_project, name) for name in READERS}

    def as_case(shape, count):
        return Case([], [], PROJECT | shape(count))

    return {name: partial(as_case, shape) for name, shape in (flood_shapes() if arguments.floods else SHAPES).items()}


def cpu_seconds(case):
    with tempfile.TemporaryDirectory() as root:
        case.lay_out(root)
        start = sum(os.times()[:4])
        # The timer acts as Ctrl-C does.
        signal.setitimer(signal.ITIMER_PROF, _CPU_LIMIT_S)
        ran = truedoc(root, "check", "--no-cache", *EVERYTHING, *case.args)
        signal.setitimer(signal.ITIMER_PROF, 0)
        if ran.code not in (0, 1):
            print(f"exit code {ran.code}: {ran.err[-300:]}")
        return sum(os.times()[:4]) - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--readers", action="store_true", help="settings and scripts, instead of pages")
    parser.add_argument("--over", type=float, default=0, help="skip what takes fewer seconds at the larger size")
    parser.add_argument("--floods", action="store_true", help="runs of one mark, instead of well-formed repetition")
    parser.add_argument("--profile", action="store_true", help="show where the time goes at the larger size")
    arguments = parser.parse_args()
    signal.signal(signal.SIGPROF, signal.default_int_handler)
    # Otherwise the first shape would pay for the imports.
    cpu_seconds(Case([], [], PROJECT))
    for name, shape in shapes_for(arguments).items():
        if not any(word in name for word in arguments.words):
            continue
        if arguments.profile:
            print(name)
            with cProfile.Profile() as profile:
                cpu_seconds(shape(4 * arguments.count))
            pstats.Stats(profile).sort_stats("cumulative").print_stats("truedoc/(?!cli|engine/(run|proj))", 16)
            continue
        large = cpu_seconds(shape(4 * arguments.count))
        if large < arguments.over:
            continue
        fixed = min(cpu_seconds(shape(2)) for _ in range(2))
        small, large = cpu_seconds(shape(arguments.count)) - fixed, large - fixed
        print(f"{name:28} {small:6.2f} s {large:6.2f} s  x{large / max(small, 0.01):.1f}", flush=True)


if __name__ == "__main__":
    main()
