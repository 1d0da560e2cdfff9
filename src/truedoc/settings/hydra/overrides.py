"""Reads a command line as Hydra does: its own options, and overrides such as `db=mysql`, `+a.b=1` and `~a`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from truedoc.context.lexicon.commands import KEY_SLOTS, VALUE_SLOTS
from truedoc.settings.hydra.nodes import DEEPEST_KEY
from truedoc.syntax.shell.model import Word
from truedoc.text import Location
from truedoc.text.regex import regex

_OVERRIDE = regex(
    r"(?P<prefix>\+{0,2}|~)(?P<key>[A-Za-z_][\w-]*+(?:[./][\w-]++)*+(?:@[\w.-]*+)?)(?:=(?P<value>(?s:.*)))?"
)
_UNSTATED_KEY = regex(r"(?P<prefix>\+{0,2}|~)(?P<start>(?:[\w-]++\.)*+)[^=\s]*=")
_CALLERS_ARGUMENTS = regex(r"\$(?:[@*]|\{[@*](?::\d+)?\})")
_SWEEP_FUNCTION = regex(r"(?:choice|range|glob|interval|sort|shuffle|tag)\(")
_ANY_OVERRIDE = regex(
    rf"(?i)(?:.*[._])?(?:{'|'.join(KEY_SLOTS)})_?\d?=[<{{]?(?:\w+_)?(?:{'|'.join(VALUE_SLOTS)})_?\d?[>}}]?"
)
_QUOTED = r"""'[^']*+'|"[^"]*+"|\\."""
_VALUE_TOKEN = regex(rf"{_QUOTED}|[\[\](){{}},]")
_OPTIONS_WITH_VALUE = {
    **dict.fromkeys(("--config-name", "-cn"), "name"),
    **dict.fromkeys(("--config-path", "-cp"), "path"),
    **dict.fromkeys(("--config-dir", "-cd"), "dir"),
    **dict.fromkeys(("--cfg", "-c", "--package", "-p", "--info", "-i"), "show"),
}
_MULTIRUN = ("--multirun", "-m")
_SHOWING = ("--help", "-h", "--hydra-help", "--version", "--resolve", "--shell-completion", "-sc")

Prefix = Literal["", "+", "++", "~"]
_PREFIXES: dict[str, Prefix] = {"": "", "+": "+", "++": "++", "~": "~"}


class Override(NamedTuple):
    word: Word
    prefix: Prefix
    key: str
    """A dotted path, or a group with any `@package`."""
    value: str | None
    """As the program gets it, but with variables and placeholders as written."""

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(self.key.split("."))

    @property
    def is_literal(self) -> bool:
        return self.word.is_literal

    @property
    def only_shows_the_form(self) -> bool:
        """Whether it is like `key=value`."""
        return _ANY_OVERRIDE.fullmatch(f"{self.key}={self.value}") is not None

    def key_location(self) -> Location:
        return self.word.content.location(len(self.prefix), len(self.prefix) + len(self.key))

    def value_location(self) -> Location:
        return self.word.content.location(len(self.prefix) + len(self.key) + 1) if self.value else self.key_location()

    def alternatives(self) -> list[str]:
        """The values of a sweep such as `1,2`; only one for any other value."""
        return split_items(self.value or "")

    @property
    def is_sweep(self) -> bool:
        return len(self.alternatives()) > 1 or bool(_SWEEP_FUNCTION.match(self.value or ""))


class Given(NamedTuple):
    """The value of an option."""

    word: Word
    text: str

    def location(self) -> Location:
        return self.word.content.location(len(self.word.value) - len(self.text))


class Line(NamedTuple):
    overrides: tuple[Override, ...]
    options: dict[str, Given]
    """Those of `name`, `path` and `dir` that it gives."""
    unread: tuple[Word, ...]
    """Overrides whose key holds a variable or a placeholder."""
    strange: tuple[Word, ...]
    """Options that Hydra doesn't have."""
    is_multirun: bool
    only_shows: bool
    """It prints help or the config, and doesn't run the program."""
    takes_more: bool
    """It hands on the arguments of its own script."""
    gap: str | None
    """What on it may stand for further overrides or options."""


def override_in(word: Word) -> Override | None:
    match = _OVERRIDE.fullmatch(word.value)
    if match is None or (match["value"] is None and match["prefix"] != "~") or match["key"].count(".") > DEEPEST_KEY:
        return None
    return Override(word, _PREFIXES[match["prefix"]], match["key"], match["value"])


def read_line(words: Sequence[Word]) -> Line:
    overrides, unread, strange = [], [], []
    options: dict[str, Given] = {}
    gap, awaited = None, None
    for word in words:
        name, equals, attached = word.value.partition("=")
        role = _OPTIONS_WITH_VALUE.get(name)
        if awaited and not (awaited == "show" and (equals or name.startswith("-"))):
            options[awaited], role = Given(word, word.value), None
        elif role and equals:
            options[role], role = Given(word, attached), None
        elif override := override_in(word):
            overrides.append(override)
        elif role or name in (*_MULTIRUN, *_SHOWING, "--run", "-r", "--") or _CALLERS_ARGUMENTS.fullmatch(word.value):
            pass
        elif name.startswith("-"):
            strange.append(word)
            gap = gap or f"Hydra has no option `{name}`, so other code may read the line"
        elif (unstated := _UNSTATED_KEY.match(word.value)) is not None:
            unread.append(word)
            if unstated["prefix"] or not unstated["start"]:
                gap = gap or f"`{name}` may add keys or choose a config"
        else:
            gap = gap or f"`{word.value[:40]}` may stand for further overrides"
        awaited = role
    values = [word.value for word in words]
    only_shows = "show" in options or awaited == "show" or any(each in _SHOWING for each in values)
    options.pop("show", None)
    return Line(
        tuple(overrides),
        options,
        tuple(unread),
        tuple(strange),
        is_multirun=any(each in _MULTIRUN for each in values),
        only_shows=only_shows,
        takes_more=any(map(_CALLERS_ARGUMENTS.fullmatch, values)),
        gap=gap,
    )


def split_items(text: str) -> list[str]:
    """Splits at the commas that no bracket, quote or backslash protects."""
    items, start, depth = [], 0, 0
    for token in _VALUE_TOKEN.finditer(text):
        if token[0] in ("[", "(", "{"):
            depth += 1
        elif token[0] in ("]", ")", "}"):
            depth -= 1
        elif token[0] == "," and depth == 0:
            items.append(text[start : token.start()].strip())
            start = token.end()
    return [*items, text[start:].strip()]


def unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(r"""'[^']*'|"[^"]*\"""", text) else text
