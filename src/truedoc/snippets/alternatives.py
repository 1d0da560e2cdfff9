"""Tells a name that is set twice by accident from a list of the values that it may take."""

from __future__ import annotations

from truedoc.text import Fragment
from truedoc.text.regex import regex

_COMMENT_OR_GAP = regex(r"(?m)(?:^|[ \t,])(?:#|//|/\*)|\n[ \t>]*+\n")
_REACH = 20_000


def text_between(first: Fragment, second: Fragment) -> str:
    """The page's text from the first place where a name is set to the end of the line of the second."""
    source = first.source
    end = source.offset(second.line) + len(source.line_text(second.line))
    return source.text[max(first.start, end - _REACH) : end]


def are_set_apart(first: Fragment, second: Fragment) -> bool:
    """Whether a comment or a blank line stands between two settings of one name, as it does between choices."""
    return _COMMENT_OR_GAP.search(text_between(first, second)) is not None
