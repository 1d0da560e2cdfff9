"""Prints the CPU time of a check at one and at four times the size, for each shape whose name holds WORD.

    python fuzz/growth.py [--count N] [--floods] [--profile] [WORD...]

Linear growth gives a ratio near 4, and quadratic growth one near 16.
"""

import argparse
import cProfile
import os
import pstats
import signal
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from robustness.shapes import FLOODS, FORMATS, PROJECT, SHAPES

from support.projects import truedoc, write_files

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


def cpu_seconds(files):
    with tempfile.TemporaryDirectory() as root:
        write_files(root, PROJECT | files)
        start = sum(os.times()[:4])
        # The timer acts as Ctrl-C does.
        signal.setitimer(signal.ITIMER_PROF, _CPU_LIMIT_S)
        ran = truedoc(root, "check", "--no-cache", "--select", "all")
        signal.setitimer(signal.ITIMER_PROF, 0)
        if ran.code not in (0, 1):
            print(f"exit code {ran.code}: {ran.err[:300]}")
        return sum(os.times()[:4]) - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--floods", action="store_true", help="runs of one mark, instead of well-formed repetition")
    parser.add_argument("--profile", action="store_true", help="show where the time goes at the larger size")
    arguments = parser.parse_args()
    signal.signal(signal.SIGPROF, signal.default_int_handler)
    for name, shape in (flood_shapes() if arguments.floods else SHAPES).items():
        if not any(word in name for word in arguments.words):
            continue
        fixed = min(cpu_seconds(shape(2)) for _ in range(2))
        if arguments.profile:
            print(name)
            with cProfile.Profile() as profile:
                cpu_seconds(shape(4 * arguments.count))
            pstats.Stats(profile).sort_stats("cumulative").print_stats("truedoc/(?!cli|engine/(run|proj))", 16)
            continue
        small, large = (cpu_seconds(shape(factor * arguments.count)) - fixed for factor in (1, 4))
        print(f"{name:28} {small:6.2f} s {large:6.2f} s  x{large / max(small, 0.01):.1f}", flush=True)


if __name__ == "__main__":
    main()
