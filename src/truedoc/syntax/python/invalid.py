"""The reason that is given wherever an answer is unknown because a module doesn't parse.

It is passed on as any other reason is, through caches and workers too. The report finds the module in it again.
"""

from __future__ import annotations

from truedoc.text.regex import regex

_BLAME = regex(r"`([^`]+)` is not valid Python")


def blame_module(path: str) -> str:
    return f"`{path}` is not valid Python"


def blamed_module(reason: str | None) -> str | None:
    """The path of the module that a reason blames, whatever else it says."""
    found = _BLAME.search(reason or "")
    return found[1] if found else None
