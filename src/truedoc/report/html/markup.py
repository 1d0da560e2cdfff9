"""The only ways in which text enters the page."""

from __future__ import annotations

from html import escape

from truedoc.report.prose import pieces
from truedoc.report.terminal import printable


def text(plain: str) -> str:
    """The text escaped for an element's content or a quoted attribute."""
    return escape(printable(plain))


def prose(message: str) -> str:
    return "".join(f"<code>{text(part)}</code>" if is_code else text(part) for part, is_code in pieces(message))
