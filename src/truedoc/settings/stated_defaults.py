"""Finds the default that a cell or a description states outright, with no condition on it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from truedoc.settings.written import Setting
from truedoc.text import Fragment
from truedoc.text.regex import regex

_VALUE = (
    r"(?:`{1,2}(?P<code>[^`\n]{1,80})`{1,2}"
    r"|\*{0,2}(?P<bare>-?\d[\d_]{0,20}(?:[.,]\d{1,20}){0,4}(?:e[-+]?\d{1,3})?(?![\w%])"
    r"|(?i:true|false|none|null)\b|\"[^\"\n]{0,80}\"|'[^'\n]{0,80}')\*{0,2})"
)
_CELL = regex(_VALUE)
_PLAIN_CELL = regex(r"[a-z][\w.-]*")
_DESCRIPTIVE = regex(r"required|optional|unset|empty|auto\w*|unlimited|varies|disabled|enabled|n\.?a\.?|no|yes")
_SUBJECT = r"`{1,2}(?P<subject>-{0,2}[A-Za-z][\w.-]{1,80})`{1,2}"
_STATEMENT = regex(
    rf"\b(?i:defaults?\s+to|default(?:\s+(?:value|setting))?(?:\s+(?:for|of)\s+{_SUBJECT})?\s+is(?:\s+set\s+to)?|"
    rf"default(?:\s+value)?\*{{0,2}}\s?[:=]\*{{0,2}}|(?<=[(\[])default|(?<=, )default)\s*{_VALUE}"
)
_SENTENCES = (
    regex(
        rf"{_SUBJECT}(?:\s+(?:setting|option|key|flag|variable))?(?:,?\s+which)?\s+(?:defaults\s+to"
        rf"|\(default:?)\s*{_VALUE}"
    ),
    regex(rf"\b[Dd]efault(?:\s+value)?\s+(?:for|of)\s+{_SUBJECT}\s+is\s+{_VALUE}"),
)
_QUALIFIES = regex(
    r"\s*(?:[,(]\s*)?(?:(?:for|if|when|unless|on|in|with|under|except|but|or|otherwise|fallback|times|plus|since|as of|"
    r"[kmgt]i?b|[kmgt]|ms|milli\w+|minutes?|hours?|days?|weeks?|percent|million|billion|thousand)\b|[*/+×^%-])"
    r"|\s*\([^)]{0,80}(?:fallback|default)"
    # The value goes on in other markup.
    r"|`?(?:\\ ?)?(?::[\w:]+:`|\{[\w:]+\}`|\[[`\w])|`?\\ `",
    re.IGNORECASE,
)
_CONDITION = regex(r"\b(?:if|when|unless|otherwise|for|with|on|in|under|whose|its|their)\b[^.;:]*$", re.IGNORECASE)
_OTHER_SUBJECT = regex(r"`([\w.-]+)`+\W{0,3}(?:\w+\s+){0,2}$")


def default_in_cell(cell: Fragment) -> Fragment | None:
    cell = cell.strip()
    if match := _CELL.fullmatch(cell.text):
        return _value(cell, match)
    return cell if _PLAIN_CELL.fullmatch(cell.text) and not _DESCRIPTIVE.fullmatch(cell.text) else None


def default_in_text(description: Sequence[Fragment], name: str) -> Fragment | None:
    """The one default that a key's description gives it."""
    stated = [
        (part, match) for part in description if "efault" in part.text for match in _STATEMENT.finditer(part.text)
    ]
    if len({match["code"] or match["bare"] for _, match in stated}) != 1:
        return None
    part, match = stated[0]
    before = part.text[max(0, match.start() - 120) : match.start()]
    is_label = before.rstrip(" *").endswith(("(", "[", "\n")) or match[0][0] == "D"
    subject = match["subject"] or (None if is_label else (other := _OTHER_SUBJECT.search(before)) and other[1])
    is_conditional = (not is_label and _CONDITION.search(before)) or _QUALIFIES.match(part.text, match.end())
    return None if is_conditional or subject not in (None, name) else _value(part, match)


def defaults_in_sentences(text: Fragment) -> Iterator[Setting]:
    """Keys to which running text gives a default by name."""
    for match in (m for pattern in _SENTENCES for m in pattern.finditer(text.text)) if "efault" in text.text else ():
        before = text.text[max(0, match.start() - 120) : match.start()]
        if not _QUALIFIES.match(text.text, match.end()) and not _CONDITION.search(before):
            yield Setting(match["subject"], text.group(match, "subject"), default=_value(text, match))


def _value(text: Fragment, match: re.Match[str]) -> Fragment:
    return text.group(match, "code" if match["code"] else "bare")
