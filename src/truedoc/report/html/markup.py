"""The only ways in which text enters the page."""

from __future__ import annotations

import re
from html import escape

from truedoc.report.terminal import printable


def text(plain: str) -> str:
    """Fit for an element's content or a quoted attribute."""
    return escape(printable(plain))


def prose(message: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", text(message))
