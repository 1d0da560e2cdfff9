"""The markers of enumerated lists."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.markup.rst.lines import Line
from truedoc.text.regex import regex

ENUMERATOR = regex(r"(\()?([0-9]{1,9}|[a-zA-Z#]|[ivxlcdm]{2,9}|[IVXLCDM]{2,9})((?(1)\)|[.)]))(?:\s+|$)")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}


class Enumerator(NamedTuple):
    prefix: str
    label: str
    suffix: str
    width: int
    """With the blanks after it."""

    def follows(self, previous: Enumerator) -> bool:
        if (self.prefix, self.suffix) != (previous.prefix, previous.suffix):
            return False
        return self.label == "#" or any((kind, n + 1) in _readings(self.label) for kind, n in _readings(previous.label))


def _readings(label: str) -> list[tuple[str, int]]:
    if label.isdigit():
        return [("1", int(label))]
    readings = [("a" if label.islower() else "A", ord(label))] if len(label) == 1 and label != "#" else []
    values = [_ROMAN.get(letter, 0) for letter in label.lower()]
    if all(values):
        signed = [-value if value < later else value for value, later in zip(values, [*values[1:], 0], strict=True)]
        readings.append(("i" if label.islower() else "I", sum(signed)))
    return readings


def enumerator_of(content: str) -> Enumerator | None:
    match = ENUMERATOR.match(content)
    return Enumerator(match[1] or "", match[2], match[3], match.end()) if match else None


def opens_item(enumerator: Enumerator, lines: list[Line], index: int) -> bool:
    """Whether the marker starts a list item: the next line must be blank, be indented, or have the next marker."""
    if index + 1 == len(lines) or lines[index + 1].indent > lines[index].indent:
        return True
    following = enumerator_of(lines[index + 1].content)
    return following is not None and following.follows(enumerator)
