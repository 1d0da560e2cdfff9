"""What every parser says of text that it refuses."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.text import Fragment


class Flaw(NamedTuple):
    """Why some text doesn't parse."""

    text: Fragment
    message: str
    help: str | None = None
    replacement: str | None = None
    """What to put in place of `text`."""
    is_safe: bool = False
