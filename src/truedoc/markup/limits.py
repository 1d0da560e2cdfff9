"""How much markup one file may hold. Counting is quick, so a file past a limit costs next to nothing."""

from __future__ import annotations

from collections.abc import Sequence

from truedoc.text import Fragment, Unreadable
from truedoc.text.regex import regex

MAX_CHARACTERS = 4_000_000
MAX_LINES = 100_000
MAX_LINE_LENGTH = 500_000
MAX_MARKS = 200_000

_MARKS = "`[<{(|"
_EMBEDDED_DATA = regex(r";base64,[A-Za-z0-9+/=]++")


def require_within_limits(parts: Sequence[Fragment]) -> None:
    """Raises `Unreadable` where a file holds too much markup.

    `parts` is what is read as docs: a whole page, a notebook's cells or a module's docstrings.
    """
    if sum(map(len, parts)) <= MAX_LINES:
        return
    # An embedded image is passed over, however large.
    texts = [_EMBEDDED_DATA.sub("", part.text) for part in parts]
    for part, text in zip(parts, texts, strict=True):
        for index, line in enumerate(text.split("\n") if len(text) > MAX_LINE_LENGTH else ()):
            if len(line) > MAX_LINE_LENGTH:
                number = min(part.line + index, part.source.line_of(part.end))
                raise Unreadable(f"a line is longer than the limit of {MAX_LINE_LENGTH:,} characters", number)
    whole = "".join(texts)
    for count, limit, noun in (
        (len(whole), MAX_CHARACTERS, "characters"),
        (whole.count("\n"), MAX_LINES, "lines"),
        (sum(map(whole.count, _MARKS)), MAX_MARKS, "backticks, opening brackets and bars"),
    ):
        if count > limit:
            raise Unreadable(f"its docs hold more than the limit of {limit:,} {noun}")
