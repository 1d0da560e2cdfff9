"""Asks the real parser of a data format, which knows no shorthand."""

from __future__ import annotations

import json
from typing import Any, NoReturn

from truedoc.text.regex import regex

_MOST_KEY_PARTS = 200
"""tomllib takes time and memory that grow with the square of their number."""
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = regex(rf"\.(?:{_KEY_PART}\.){{{_MOST_KEY_PARTS - 1}}}")


def toml_table(text: str) -> dict[str, Any]:
    """What tomllib reads. Raises `ValueError` in its words, also for a key with too many parts."""
    import tomllib

    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise ValueError(f"a key is past the limit of {_MOST_KEY_PARTS} parts (at line {line}, column 1)")
    return tomllib.loads(text)


def is_valid_as_written(text: str, language: str) -> bool:
    """Whether `json`, `yaml` or `toml` text parses with nothing masked."""
    try:
        if language == "json":
            json.loads(text, parse_constant=_refuse)
        elif language == "toml":
            toml_table(text)
        else:
            from truedoc.syntax.data.yaml_nodes import parse_excerpt

            parse_excerpt(text)
    except (ValueError, RecursionError):
        return False
    return True


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is Python's addition to JSON")


def json_refusal(error: json.JSONDecodeError) -> tuple[str, int]:
    """The message and line of an error, alike on every interpreter: only later ones know a trailing comma as such."""
    before = error.doc[: error.pos].rstrip()
    if error.msg.startswith("Illegal trailing comma"):
        return "Illegal trailing comma", error.lineno
    if before.endswith(",") and error.doc.startswith(("]", "}"), error.pos):
        return "Illegal trailing comma", before.count("\n") + 1
    return error.msg.removesuffix(" at"), error.lineno
