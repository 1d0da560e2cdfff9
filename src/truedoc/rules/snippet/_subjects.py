"""The subject of a finding about a flaw in a block, which has no name to go by."""

from truedoc.text import Fragment

_REACH = 80


def line_around(flaw: Fragment) -> str:
    """The text near the flaw on its line, with single spaces. It stays the same when the block moves."""
    location = flaw.location()
    line = flaw.source.line_text(location.line)
    return " ".join(line[max(0, location.column - _REACH) : location.column + _REACH].split())
