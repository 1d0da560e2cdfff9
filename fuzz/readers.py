"""Fuzzes the readers and the parsers of code blocks with atheris, on files in memory.

    python fuzz/readers.py CORPUS_FOLDER [libFuzzer options, such as -max_total_time=120]

An input's first byte picks the parser. An empty corpus is seeded from the cases and the readers' projects.
With ONLY_FILES set, it leaves out the parsers of pages and blocks.
"""

import contextlib
import importlib
import os
import pkgutil
import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

with atheris.instrument_imports(include=["truedoc"]):
    from robustness.file_readers import FILE_READERS
    from robustness.parsers import PARSERS, seeds

    import truedoc
    from truedoc.text import Unreadable

    # Most readers are imported only when they are needed, which would be too late to instrument them.
    for package in ("commands.runners", "generators", "packaging", "routes", "settings.hydra", "syntax"):
        folder = Path(truedoc.__file__).parent / package.replace(".", "/")
        for module in pkgutil.walk_packages([str(folder)], f"truedoc.{package}."):
            importlib.import_module(module.name)

_NAMES = list(FILE_READERS if os.environ.get("ONLY_FILES") else PARSERS)


def test_one_input(data):
    if data:
        with contextlib.suppress(Unreadable):
            PARSERS[_NAMES[data[0] % len(_NAMES)]](data[1:].decode(errors="ignore").replace("\0", ""))


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    if not corpus.exists():
        corpus.mkdir(parents=True)
        for index, (name, text) in enumerate(seeds()):
            if name in _NAMES:
                (corpus / str(index)).write_bytes(bytes([_NAMES.index(name)]) + text.encode())
    atheris.Setup([*sys.argv, "-max_len=2000", "-timeout=10"], test_one_input)
    atheris.Fuzz()
