"""Reads whether the files that run a site's build make it fail on a warning."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from truedoc.text.regex import regex

# A command goes on after a backslash, and a call's arguments after a comma or an opening bracket.
_CONTINUATION = regex(r"(?<=[\\,(\[])[ \t]*\n")
_HOSTING_FILE = regex(r"(?:.*/)?\.?readthedocs\.ya?ml")
_FAILS_ON_WARNING = regex(r"(?m)^[ \t]+fail_on_warning:[ \t]*[Tt]rue")


def commands_in(recipes: Mapping[str, str], program: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """Each command that names the program and is no comment, after the path of its file."""
    for path, text in recipes.items():
        if program.search(text):
            lines = _CONTINUATION.sub(" ", text).split("\n")
            yield from ((path, line) for line in lines if program.search(line) and not line.lstrip().startswith("#"))


def strict_hosting(recipes: Mapping[str, str], config: str) -> str | None:
    """The settings of Read the Docs, where they have `fail_on_warning` and name no other site."""
    for path, text in recipes.items():
        is_for_site = config in text or "configuration:" not in text
        if _HOSTING_FILE.fullmatch(path) and is_for_site and _FAILS_ON_WARNING.search(text):
            return path
    return None
