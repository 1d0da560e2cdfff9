"""Finds a stored query by its name, and writes its answers as JSON."""

from __future__ import annotations

import importlib
import json
import typing
from collections.abc import Hashable
from functools import cache
from typing import Any

from truedoc.engine.codec import Codec, codec_for
from truedoc.engine.inputs import SEPARATOR
from truedoc.queries.project import Query, query_of
from truedoc.text import Unreadable

NO_ANSWER: Any = object()
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def key_of(query: Query, arguments: tuple[Hashable, ...]) -> str:
    """What a stored query's answer is known by, in the cache and among processes."""
    return SEPARATOR.join((query.name, *arguments))  # type: ignore[arg-type]  # they are strings


@cache
def query_named(name: str) -> Query:
    module, _, function = name.partition(":")
    if not module.startswith("truedoc."):
        raise ValueError(f"{name} is no query")
    return query_of(getattr(importlib.import_module(module), function))


@cache
def answer_codec(query: Query) -> Codec:
    return codec_for(typing.get_type_hints(query.function)["return"])


def encode_answer(query: Query, answer: Any) -> bytes:
    """An answer as bytes. Raises `TypeError` or `ValueError` unless it is the plain data that the query declares."""
    if answer is None or type(answer) is bool:  # by far the commonest answers
        return _encoded_constant(query, answer)
    return _encoded(query, answer)


def _encoded(query: Query, answer: Any) -> bytes:
    refused = isinstance(answer, Unreadable)
    wrapped = [str(answer), answer.line] if refused else [answer_codec(query).encode(answer)]
    return _ENCODER.encode(wrapped).encode()


_encoded_constant = cache(_encoded)


def decode_answer(query: Query, encoded: bytes) -> Any:
    """The answer that the bytes hold. Raises `TypeError` or `ValueError` where they hold none to this query."""
    match json.loads(encoded):
        case [value]:
            return answer_codec(query).decode(value)
        case [str(cause), int(line)]:
            return Unreadable(cause, line)
    raise ValueError("no answer")
