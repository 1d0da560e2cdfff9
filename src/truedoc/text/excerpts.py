"""Cuts what a page says to a length that suits a report."""

_SHORT = 60
_LONG = 80


def quoted(text: str) -> str:
    """The text in backticks, for a message. Of a long one, only the start is shown."""
    return f"`{text[:_SHORT]}`"


def quoted_at_length(text: str) -> str:
    """As `quoted`, with more room: for a path or a replacement, whose end matters too."""
    return f"`{text[:_LONG]}`"


def as_subject(text: str) -> str:
    """The start of a text, as the subject of a finding. Fingerprints rest on it, so its length must not change."""
    return text[:_LONG]
