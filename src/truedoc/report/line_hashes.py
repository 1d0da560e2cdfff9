"""The `primaryLocationLineHash` by which GitHub follows an alert from one commit to the next.

It must be the very value that GitHub's `upload-sarif` action computes, which warns of any other.
"""

from __future__ import annotations

import struct
from collections import Counter
from operator import mul

_WINDOW = 100
_BASE = 37
_MODULUS = 2**64
_WEIGHTS = tuple(pow(_BASE, power, _MODULUS) for power in reversed(range(_WINDOW)))
_END_OF_FILE = "\uffff"


def line_hashes(content: bytes, last_line: int) -> list[str]:
    """The hash of each line of a file, up to this one.

    It is a polynomial over the next hundred UTF-16 units that are no blank or tab, with `\\n` for every line ending.
    The number after its colon counts the lines so far that have the same. A byte order mark is text like any other.
    """
    text = content.decode(errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace(" ", "").replace("\t", "")
    units = (text + _END_OF_FILE + "\0" * _WINDOW).encode("utf-16-le")
    seen: Counter[int] = Counter()
    hashes = []
    start = 0
    for line in text.split("\n")[:last_line]:
        window = struct.unpack_from(f"<{_WINDOW}H", units, start)
        value = sum(map(mul, window, _WEIGHTS)) % _MODULUS
        seen[value] += 1
        hashes.append(f"{value:x}:{seen[value]}")
        start += len(f"{line}\n".encode("utf-16-le"))
    return hashes
