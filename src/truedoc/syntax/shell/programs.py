"""What is known of a few common programs, for the commands of pages and of build recipes alike."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence

from truedoc.text.regex import regex

PYTHON = regex(r"python[\d.]*")
"""The name of the interpreter, such as `python` or `python3.12`."""


def copy_destinations(arguments: Sequence[str]) -> list[str]:
    """The paths that `cp`, `mv` or `ln` may write: `out` and `out/a.txt` for `-r src/a.txt out`."""
    operands = [each for each in arguments if not each.startswith("-")]
    if not operands:
        return []
    *sources, target = operands
    return [target, *(posixpath.join(target, posixpath.basename(each)) for each in sources)]
