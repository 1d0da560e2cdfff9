"""The commands that take a blank as an argument, so that `\\ ` at the end of their line is meant as it stands."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence

from truedoc.text.regex import regex

# The letter of each program's option for a separator.
_SEPARATOR_LETTERS = {
    **dict.fromkeys(("awk", "gawk", "mawk", "nawk"), "F"),
    **dict.fromkeys(("cut", "mapfile", "paste", "read", "readarray", "xargs"), "d"),
    **dict.fromkeys(("join", "sort"), "t"),
    "column": "so",
    "seq": "s",
}
_NAMED_SEPARATOR = regex(r"--(?:[a-z]+-)*(?:delim(?:iters?)?|sep(?:arator)?)=?|IFS=")


def awaits_blank(words: Sequence[str]) -> bool:
    """Whether a command of these words lacks a character or a separator: `tr -d`, `tr _`, `cut -f1 -d`, `IFS=`."""
    words = words[1:] if words and words[0] in ("command", "sudo") else words
    if not words:
        return False
    program, last = posixpath.basename(words[0]), words[-1]
    if program == "tr":
        options = [word for word in words[1:] if re.fullmatch(r"--?[A-Za-z][\w-]*", word)]
        takes_one_set = any(re.match(r"-\w*[ds]|--(?:delete|squeeze)", option) for option in options)
        return len(words) - 1 - len(options) < (1 if takes_one_set else 2)
    letters = _SEPARATOR_LETTERS.get(program)
    if letters and re.fullmatch(rf"-[A-Za-z]*[{letters}]", last):
        return True
    return _NAMED_SEPARATOR.fullmatch(last) is not None
