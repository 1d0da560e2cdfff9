"""pyromark's events, with their ranges in characters."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from truedoc.text.regex import regex

Event = tuple[str, Any, int, int]
"""A kind, its value and its range. The kind of an opening event is its tag, and a closing one has `/` before that."""

_STARTS_CHARACTER = bytes(not 0x80 <= byte < 0xC0 for byte in range(256))
_CONTINUATION = regex(b"\0")
_SPARSE = 20
"""With fewer extra bytes than one in this many characters, a search among them is cheaper than a full table."""


def _to_characters(text: str) -> Callable[[int], int]:
    """What turns an offset in the text's UTF-8 bytes into one in its characters."""
    if text.isascii():
        return int
    data = text.encode()
    if (len(data) - len(text)) * _SPARSE > len(text):
        return list(accumulate(data.translate(_STARTS_CHARACTER), initial=0)).__getitem__
    continuations = [match.start() for match in _CONTINUATION.finditer(data.translate(_STARTS_CHARACTER))]
    return lambda offset: offset - bisect_left(continuations, offset)


def parse(text: str, *, has_definition_lists: bool = False) -> list[Event]:
    """The events of a text, with tables, footnotes and strikethrough turned on."""
    import pyromark

    flags = pyromark.Options
    options = flags.ENABLE_TABLES.value | flags.ENABLE_FOOTNOTES.value | flags.ENABLE_STRIKETHROUGH.value
    if has_definition_lists:
        options |= flags.ENABLE_DEFINITION_LIST.value
    place = _to_characters(text)
    events: list[Event] = []
    raw: Any = pyromark.events_with_range(text, options=flags(options), merge_text=True)
    for event, span in raw:
        kind, value = event.popitem() if type(event) is dict else (event, None)
        if kind == "Start":
            kind, value = value.popitem() if type(value) is dict else (value, None)
        elif kind == "End":
            kind = f"/{next(iter(value)) if type(value) is dict else value}"
        events.append((kind, value, place(span["start"]), place(span["end"])))
    return events


def definitions(text: str) -> list[tuple[str, int, int]]:
    """The label and range of each link definition."""
    import pyromark

    place = _to_characters(text)
    found = pyromark.reference_definitions(text, options=pyromark.Options.ENABLE_FOOTNOTES)
    return [(label, place(each["span"]["start"]), place(each["span"]["end"])) for label, each in found.items()]
