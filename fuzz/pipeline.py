"""Mutates the cases and checks each with every rule on, printing each distinct failure once.

    python fuzz/pipeline.py SECONDS [FIRST_SEED]

The seed that is printed gives the same project again: `mutated(seed)` in tests/robustness/mutations.py.
"""

import itertools
import signal
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from robustness.mutations import assert_sound, mutated

_CPU_LIMIT_S = 5


def main(seconds, first_seed=0):
    signal.signal(signal.SIGPROF, signal.default_int_handler)
    deadline, seen = time.monotonic() + seconds, set()
    for seed in itertools.count(first_seed):
        if time.monotonic() > deadline:
            break
        with tempfile.TemporaryDirectory() as root:
            try:
                # The timer acts as Ctrl-C does, which gives an exit code that counts as a failure.
                signal.setitimer(signal.ITIMER_PROF, _CPU_LIMIT_S)
                assert_sound(mutated(seed), Path(root))
            except AssertionError as failure:
                lines = str(failure).strip().split("\n")
                frames = [line for line in lines if line.startswith("  File")]
                if (place := frames[-1] if frames else lines[0][:60]) not in seen:
                    seen.add(place)
                    print(f"seed {seed}:", *lines[-9:], sep="\n", flush=True)
    print(f"{seed - first_seed} projects, {len(seen)} distinct failures")
    return bool(seen)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
