"""The words around the HTTP requests that a page shows."""

from __future__ import annotations

from truedoc.text.regex import regex

REFUSES_A_REQUEST = regex(r"(?i)\b40[45]\b|not found|method not allowed")
"""Searched for in the comment or the output after a request that is shown to fail."""
ENDPOINT_COLUMN = regex(r"(?i)endpoint|route")
"""Searched for in the head of a table's column that lists paths."""
