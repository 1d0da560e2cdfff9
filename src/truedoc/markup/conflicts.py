"""The markers that git leaves of a merge conflict, in any markup."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.model import Fault
from truedoc.text import Fragment
from truedoc.text.excerpts import quoted
from truedoc.text.regex import regex

MARKER = "<<<<<<<"

# A formatter takes the last marker for seven quotes, and the first for a heading that `=======` underlines.
_OUTER_MARKER = regex(r"(?m)^(?:(?P<opens>(?:# )?<{7})|>{7}|(?:> ){6}>) [^\s<>](?:[^\n]*[^\s<>])?[ \t]*$")
_LABEL_OF_GIT = regex(
    r"(?m)^<{7} (?:HEAD|Updated upstream)\b"
    r"|^>{7} (?:Stashed changes|(?:origin|upstream)/|(?:main|master|[\da-f]{7,40})\b)"
)


def is_labelled_by_git(conflict: str) -> bool:
    """Whether a marker has a name that git gives it. Tools that edit code, and logs, borrow the marks for their own."""
    return _LABEL_OF_GIT.search(conflict) is not None


def may_have_conflicts(text: str) -> bool:
    return MARKER in text or ">>>>>>>" in text or "> > > > > > >" in text


def conflicts(text: Fragment, *, is_embedded: bool) -> Iterator[Fault]:
    """One fault for each conflict, from its first marker to its last, and one for a marker that was left alone.

    Git starts a line of the file with each. `is_embedded` is for text whose lines are not the file's.
    """
    markers = [
        each for each in _OUTER_MARKER.finditer(text.text) if is_embedded or text.group(each).location().column == 1
    ]
    while markers:
        last = markers.pop()
        first = markers.pop() if markers and markers[-1]["opens"] and not last["opens"] else last
        message = f"{quoted(first[0].strip())} is left over from a merge conflict"
        help = "remove the line" if first is last else "keep one side, and remove the markers"
        yield Fault("malformed-markup", text[first.start() : last.end()], message, help, marker=MARKER)
