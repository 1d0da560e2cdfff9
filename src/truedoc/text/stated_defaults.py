"""Finds the default that a description or a table's cell states outright, for a parameter, a key or an option.

A default counts only where nothing qualifies it: "Defaults to 5." does, but "Defaults to 5 on Linux", "If it is empty,
the default is 5" and "Defaults to 5 MB" don't.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from truedoc.text.fragment import Fragment
from truedoc.text.regex import regex

_NUMBER = r"-?\d[\d_]{0,20}+(?:[.,]\d{1,20}+){0,4}+(?:[eE][-+]?\d{1,3})?+(?![\w%])"
_VALUE = (
    r"(?:(?::const:|:obj:|:data:|:code:)?`{1,2}(?P<code>[^`\n]{1,80})`{1,2}"
    rf"|\*{{0,2}}(?P<bare>{_NUMBER}|(?i:true|false|none|null)\b|\"[^\"\n]{{0,80}}\"|'[^'\n]{{0,80}}')"
    r"(?:\*{1,2}+(?!\w))?)"
)
_SUBJECT = r"`{1,2}(?P<subject>-{0,2}[A-Za-z][\w.-]{1,80})`{1,2}"
_STATEMENT = regex(
    rf"(?<![\w-])(?i:defaults?(?:\s+(?:value|setting))?(?:\s+(?:for|of)\s+{_SUBJECT})?"
    rf"(?:\s+(?:to|is(?:\s+set\s+to)?)\s*|(?P<colon>\*{{0,2}}\s*[:=])\*{{0,2}}\s*|(?P<no_link>\s+))){_VALUE}"
)
_BY_DEFAULT = regex(rf"(?:^|[,.;(]\s*){_VALUE} by default(?=[.)]|$)")
_SENTENCES = (
    regex(
        rf"{_SUBJECT}(?:\s+(?:setting|option|key|flag|variable))?(?:,?\s+which)?\s+(?:defaults\s+to"
        rf"|\(default:?)\s*{_VALUE}"
    ),
    regex(rf"\b[Dd]efault(?:\s+value)?\s+(?:for|of)\s+{_SUBJECT}\s+is\s+{_VALUE}"),
)
_CELL = regex(_VALUE)
_PLAIN_CELL = regex(r"[a-z][\w.-]*")
_DESCRIPTIVE = regex(r"required|optional|unset|empty|auto\w*|unlimited|varies|disabled|enabled|n\.?a\.?|no|yes")

_QUALIFIES = regex(
    r"\s*(?:[,(]\s*)?(?:(?:for|if|when|unless|on|in(?! which)|with|under|except|but|or|otherwise|fallback|times|plus"
    r"|since|as of|[kmgt]i?b|[kmgt]|ms|milli\w+|mins?|minutes?|hours?|days?|weeks?|percent|million|billion|thousand)\b"
    r"|[*/+×^%-])"
    r"|\s*\([^)]{0,80}(?:fallback|default)"
    # The value goes on, as in `0:0` and `1, 2`, or in other markup.
    r"""|[:.]\d| \d{3}\b| ?x ?10|,\s*[-\d"'`]|`?(?:\\ ?)?(?::[\w:]+:`|\{[\w:]+\}`|\[[`\w])|`?\\ `""",
    re.IGNORECASE,
)
_NARROWS = r"(?:for|with|on|in|under|whose|its|their)\b"
_CONDITION = regex(
    r"(?i)(?:\b(?:if|when|unless|otherwise)\b[^.;]*"
    # These end at a comma, as in "The limit for a cart, defaults to 5", unless they open the sentence.
    rf"|(?:^|[.;:]\s+){_NARROWS}[^.;:]*|\b{_NARROWS}[^.;:,]*(?:, (?:it|the|this) )?)$"
)
_ENDS_IN_WORD = regex(r"[A-Za-z]\s+$")
_OTHER_SUBJECT = regex(r"`([\w.-]+)`+(?!, $)\W{0,3}(?:\w+\s+){0,2}$")
# A bullet or a `name (type): ` inside a description starts that of one part, such as a dictionary's key.
_STARTS_PART = regex(r"\n\s*(?:[-*+] |(?!Type:)\w+(?: \(.*\))?: )")
_CLAUSE_LENGTH = 200
_LONGEST_DESCRIPTION = 4000


class _Statement(NamedTuple):
    value: Fragment
    is_outright: bool
    is_in_type: bool


def default_in_cell(cell: Fragment) -> Fragment | None:
    """The value in a "Default" column, unless it is described in words such as "required" or "varies"."""
    cell = cell.strip()
    if match := _CELL.fullmatch(cell.text):
        return _value(cell, match)
    return cell if _PLAIN_CELL.fullmatch(cell.text) and not _DESCRIPTIVE.fullmatch(cell.text) else None


def default_in_description(name: str, prose: Sequence[Fragment], types: Sequence[Fragment] = ()) -> Fragment | None:
    """The one default that the entry of `name` gives it; None where it gives several.

    `types` are the parts that stand before the prose, as "int, defaults to 5" does in a docstring.
    """
    statements = [each for text in types for each in _statements(text, name, is_type=True)]
    statements += [each for text in prose for each in _statements(text, name, is_type=False)]
    if not statements or not statements[0].is_outright:
        return None
    first, *others = statements
    if first.is_in_type:
        # The prose may go on to say what that value stands for: "If None, defaults to the width."
        others = [each for each in others if each.is_outright]
    return first.value if all(each.value.text == first.value.text for each in others) else None


def defaults_in_sentences(text: Fragment) -> Iterator[tuple[Fragment, Fragment]]:
    """The names to which running text gives a default, each with it: "`opening_hour` defaults to 9"."""
    for pattern in _SENTENCES if "efault" in text.text else ():
        for match in pattern.finditer(text.text):
            if not _QUALIFIES.match(text.text, match.end()) and not _CONDITION.search(_before(match)):
                yield text.group(match, "subject"), _value(text, match)


def _statements(text: Fragment, name: str, *, is_type: bool) -> Iterator[_Statement]:
    for pattern in (_STATEMENT, _BY_DEFAULT) if "efault" in text.text else ():
        for match in pattern.finditer(text.text, 0, _LONGEST_DESCRIPTION):
            is_outright = not _QUALIFIES.match(text.text, match.end()) and (is_type or _is_said_of(name, match))
            yield _Statement(_value(text, match), is_outright, is_type)


def _is_said_of(name: str, statement: re.Match[str]) -> bool:
    """Whether a statement is about this name as a whole, and under no condition."""
    groups, before = statement.groupdict(), _before(statement)
    if groups.get("subject") not in (None, name) or _STARTS_PART.search(statement.string, 0, statement.start()):
        return False
    # In "overrides the default `dtype`", the word is an adjective.
    if groups.get("no_link") and _ENDS_IN_WORD.search(before):
        return False
    # As a sentence, an aside or a labelled line of its own, it is free of what comes before.
    opening = before.rstrip(" *")
    if statement[0][0] in "D(." or opening.endswith(("(", "[")) or (groups.get("colon") and opening.endswith("\n")):
        return True
    other = _OTHER_SUBJECT.search(before)
    is_its_own = other[1] == name if other else not before.rstrip().endswith((" which", " that"))
    return is_its_own and not _CONDITION.search(before)


def _before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - _CLAUSE_LENGTH) : match.start()]


def _value(text: Fragment, match: re.Match[str]) -> Fragment:
    return text.group(match, "code" if match["code"] else "bare").strip()
