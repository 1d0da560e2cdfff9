"""Tells the code in a message from its words, for the formats that set code apart."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.text.regex import regex

_QUOTED = regex(r"(:[\w:+-]{1,40}:|\{[\w:+-]{1,40}\})?(`{1,3})([^`]+)\2(_{1,2}(?!\w))?")


def pieces(message: str) -> Iterator[tuple[str, bool]]:
    """Each stretch of the message, and whether it is code. Backticks that belong to a role, link or literal stay."""
    done = 0
    for match in _QUOTED.finditer(message):
        role, ticks, code, link = match.groups()
        yield message[done : match.start()], False
        yield match[0] if role or link or len(ticks) > 1 else code, True
        done = match.end()
    yield message[done:], False


def with_flags_as_code(note: str) -> str:
    """One of truedoc's own notes, with backticks around `--fix --unsafe-fixes` and the like."""
    return re.sub(r"--[a-z-]+(?: --[a-z-]+| likely| possible)?", r"`\g<0>`", note)
