"""Fuzzes the readers and the parsers of code blocks with atheris, without touching the disk.

    python fuzz/readers.py CORPUS_FOLDER [libFuzzer options, such as -max_total_time=120]

An input's first byte picks the parser. An empty corpus is seeded from the cases.
"""

import contextlib
import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

with atheris.instrument_imports(include=["truedoc"]):
    from robustness.parsers import PARSERS, seeds

    from truedoc.text import Unreadable

_NAMES = list(PARSERS)


def test_one_input(data):
    if data:
        with contextlib.suppress(Unreadable):
            PARSERS[_NAMES[data[0] % len(_NAMES)]](data[1:].decode(errors="ignore").replace("\0", ""))


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    if not corpus.exists():
        corpus.mkdir(parents=True)
        for index, (name, text) in enumerate(seeds()):
            (corpus / str(index)).write_bytes(bytes([_NAMES.index(name)]) + text.encode())
    atheris.Setup([*sys.argv, "-max_len=2000", "-timeout=10"], test_one_input)
    atheris.Fuzz()
