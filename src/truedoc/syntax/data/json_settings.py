"""Turns a JSON settings file into the values of `syntax.values`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from truedoc.syntax.data.strict import json_refusal
from truedoc.syntax.values import Written
from truedoc.text import Source, Unreadable
from truedoc.text.regex import regex

_STRING = regex(r'"((?:[^"\\]++|\\.)*+)"')


def json_settings(source: Source) -> Any:
    """The file's value, whose strings are `Written`. Raises `Unreadable`."""
    try:
        # An object stays a tuple of pairs for now, so that a repeated key keeps its turn among the literals.
        parsed = json.loads(source.text, object_pairs_hook=tuple)
    except json.JSONDecodeError as error:
        problem, line = json_refusal(error)
        raise Unreadable(f"it is not valid JSON: {problem}", line) from None
    return _located(parsed, source, _STRING.finditer(source.text))


def _located(value: Any, source: Source, literals: Iterator[re.Match[str]]) -> Any:
    """The value, with each of its strings at the next of the file's literals."""
    if isinstance(value, str):
        return Written.at(value, source.location(*next(literals).span(1)))
    if isinstance(value, list):
        return [_located(item, source, literals) for item in value]
    if isinstance(value, tuple):
        return {_located(key, source, literals): _located(item, source, literals) for key, item in value}
    return value
