"""Mutates the cases and the readers' projects, and checks each with every rule on, printing each distinct failure once.

    python fuzz/pipeline.py SECONDS [FIRST_SEED] [--readers]

The seed that is printed gives the same project again: `mutated(seed)` in tests/robustness/mutations.py.
"""

import argparse
import itertools
import signal
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from robustness.mutations import assert_sound, mutated

_CPU_LIMIT_S = 5


def main(seconds, first_seed, only_readers):
    signal.signal(signal.SIGPROF, signal.default_int_handler)
    deadline, seen, count = time.process_time() + seconds, set(), 0
    for seed in itertools.count(first_seed | 1, 2) if only_readers else itertools.count(first_seed):
        if time.process_time() > deadline:
            break
        count += 1
        with tempfile.TemporaryDirectory() as root:
            try:
                # The timer acts as Ctrl-C does, which gives an exit code that counts as a failure.
                signal.setitimer(signal.ITIMER_PROF, _CPU_LIMIT_S)
                assert_sound(mutated(seed), Path(root))
            except AssertionError as failure:
                lines = str(failure).strip().split("\n")
                frames = [line for line in lines if line.startswith("  File")]
                # With -v, the last frame of a traceback is followed by its code and the error.
                shown = lines[lines.index(frames[-1]) :][:4] if frames else lines[:4]
                if (place := frames[-1] if frames else lines[0][:60]) not in seen:
                    seen.add(place)
                    print(f"seed {seed}:", *(line[:200] for line in shown), sep="\n", flush=True)
    print(f"{count} projects, {len(seen)} distinct failures")
    return bool(seen)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=int, help="of CPU time")
    parser.add_argument("first_seed", type=int, nargs="?", default=0)
    parser.add_argument("--readers", action="store_true", dest="only_readers", help="leave the cases out")
    sys.exit(main(**vars(parser.parse_args())))
