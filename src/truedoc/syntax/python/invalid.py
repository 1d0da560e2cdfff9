"""The reason that is given wherever an answer is unknown because a module doesn't parse.

It is a plain string like any other reason, so it passes through caches and workers. `blamed_module` gets the path back
out of it for the report.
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
