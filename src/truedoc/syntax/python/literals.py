"""Reads a constant, as code or a page writes it, into one comparable form."""

from __future__ import annotations

import ast
import math
import re
from typing import Any, Final

from truedoc.syntax.python.trees import parse_expression
from truedoc.text.regex import regex

COMPUTED: Final = "..."
"""Stands in for the `repr` of a value that isn't a constant."""

_MAY_BE_CONSTANT = regex(r"""[\[({+.\d-]|[bru]?["']|(?:True|False|None)$""")
_PRODUCT = regex(r"[\d_.e ]{1,30}(?:\*[\d_.e ]{1,30}){1,5}")
_WITH_THOUSANDS = regex(r"\d{1,3}(?:,\d{3})+")
_CLOSING_MARK = regex(r"(?<=[^\W_])[.,]\Z")
_WORDS = {"true": True, "false": False, "none": None, "null": None, "nil": None}
_LONGEST_CONSTANT = 300

DISPLAY_TYPES: dict[type, type] = {
    ast.JoinedStr: str,
    ast.List: list,
    ast.ListComp: list,
    ast.Dict: dict,
    ast.DictComp: dict,
    ast.Set: set,
    ast.SetComp: set,
}
"""The type of the value that each of these nodes makes, whatever it holds."""


def constant(expression: str | None) -> Any:
    """The value of a literal, or of a product such as `10 * 1024`. `...` for anything else."""
    text = (expression or "").strip()
    if len(text) > _LONGEST_CONSTANT or not _MAY_BE_CONSTANT.match(text):
        return ...
    try:
        value = math.prod(map(_evaluate, text.split("*"))) if _PRODUCT.fullmatch(text) else _evaluate(text)
    except (ValueError, TypeError, OverflowError, RecursionError, MemoryError):
        return ...
    # A set has no fixed `repr`, and an ellipsis stands for something left out.
    return ... if isinstance(value, (set, complex)) or "Ellipsis" in repr(value) else value


def literal(expression: str | None) -> str:
    """The `repr` of a `constant`, or `COMPUTED`. Unlike the value, it can be hashed and cached."""
    value = constant(expression)
    return COMPUTED if value is ... else repr(value)


def written_value(text: str) -> Any:
    """The value that a page or an environment variable means: True for `true`, 8 for `"8"`, 1000 for `1,000`."""
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1]
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    value = constant(text.replace(",", "") if _WITH_THOUSANDS.fullmatch(text) else text)
    return text if value is ... or value in (math.inf, -math.inf) else value


def is_same_value(stated: object, actual: object) -> bool:
    """Whether a page's value is the code's, however it is spelled: `"8"` is `8`, and `"Fast-Path"` is `"fast_path"`."""
    if isinstance(stated, float) and isinstance(actual, float):
        return math.isclose(stated, actual)
    if isinstance(stated, str) and isinstance(actual, str):
        # American punctuation puts the sentence's own full stop or comma inside the quotes.
        return _essence(actual) in (_essence(stated), _essence(_CLOSING_MARK.sub("", stated)))
    return stated == actual or str(stated).lower() == str(actual).lower()


def _evaluate(text: str) -> Any:
    node = parse_expression(text) if text.strip() else None
    if node is None:
        raise ValueError(text)
    # `literal_eval` leaves a cycle of closures behind, which a run never collects.
    return node.value if isinstance(node, ast.Constant) else ast.literal_eval(node)


def _essence(text: str) -> str:
    """A string without what may differ between a page and the code.

    That is its case, `-` for `_`, the backslashes that markup doubles, and the padding or final dots of a label.
    """
    text = re.sub(r"\\+", r"\\", text.lower().encode("unicode_escape").decode())
    label = text.strip(" ").removesuffix("...").removesuffix(r"\u2026")
    return label.replace("-", "_") if any(map(str.isalnum, label)) else text
