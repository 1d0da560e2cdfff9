"""Reads a default, as code or docs write it, into one comparable form."""

from __future__ import annotations

import ast
import math
import re
from typing import Any, Final

from truedoc.text.regex import regex

COMPUTED: Final = "..."

_ARITHMETIC = regex(r"[\d_.e ]{1,30}(?:\*[\d_.e ]{1,30}){1,5}")
_WORDS = {"true": True, "false": False, "none": None, "null": None, "nil": None}
_SWITCHES = {"on": True, "yes": True, "enabled": True, "off": False, "no": False, "disabled": False}


def literal(expression: str | None) -> str:
    """The `repr` of a constant expression, or `COMPUTED`."""
    text = (expression or "").strip()
    if (
        not text
        or len(text) > 300
        or not (text[0] in "\"'[({-+." or text[0].isdigit() or text in ("True", "False", "None"))
    ):
        return COMPUTED
    try:
        value = (
            math.prod(map(ast.literal_eval, map(str.strip, text.split("*"))))
            if _ARITHMETIC.fullmatch(text)
            else _evaluate(text)
        )
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return COMPUTED
    return COMPUTED if isinstance(value, (set, bytes, complex)) or "Ellipsis" in repr(value) else repr(value)


def _evaluate(text: str) -> Any:
    if "\\" in text:
        # An escape may be invalid, which would print a warning.
        raise ValueError(text)
    return ast.literal_eval(text)


def value_of(text: str) -> Any:
    """What a page or an environment variable means by a value: `true`, `"8"` and `1,000` are no strings."""
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1]
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    known = literal(text.replace(",", "") if re.fullmatch(r"\d{1,3}(?:,\d{3})+", text) else text)
    return text if known == COMPUTED or "inf" in known else ast.literal_eval(known)


def agrees(stated: str, default: str) -> bool | None:
    """Whether a page's default is the code's. None where the two can't be compared."""
    if default == COMPUTED:
        return None
    written, actual = value_of(stated), value_of(default)
    if isinstance(actual, int) and isinstance(written, str):
        written = _SWITCHES.get(written.lower(), written)
    if isinstance(actual, str) and isinstance(written, str):
        return written.lower().replace("-", "_") == actual.lower().replace("-", "_") if actual else not written or None
    if written == actual or (not written and not actual):
        return True
    # `None` and its like stand for a default that is settled later, and which the page rightly spells out.
    if actual is None or actual == -1:
        return None
    if written is None:
        return False if isinstance(actual, (int, float)) else None
    return False if isinstance(written, (int, float)) and isinstance(actual, (int, float)) else None
