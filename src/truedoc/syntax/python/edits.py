"""Changes to a fragment that keep the rest of it in place."""

from __future__ import annotations

from collections.abc import Iterable

from truedoc.text import Fragment

Change = tuple[int, int, str]
"""A span, and the text to put there."""


def apply_changes(code: Fragment, changes: Iterable[Change]) -> Fragment:
    """The code with the changes made. A change that overlaps an earlier one is dropped."""
    parts: list[Fragment] = []
    done = 0
    for start, end, text in sorted(changes, key=lambda change: change[0]):
        if start >= done:
            parts += (code[done:start], code[start:end].replaced(text))
            done = end
    return Fragment.join([*parts, code[done:]]) if parts else code
