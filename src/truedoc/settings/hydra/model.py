"""What becomes of the overrides on a command line."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.evidence.lookup import Missing, Unknown
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.settings.hydra.nodes import Node
from truedoc.syntax.shell.model import Word
from truedoc.text import Location

Fault = Literal[
    "key",
    "unspelled",
    "choice",
    "config",
    "present",
    "unlisted",
    "listed",
    "forced",
    "sweep",
    "type",
    "dashes",
    "unset",
]
"""What is wrong.

- `key`, `choice`, `config`: the config lacks the key, the group lacks the option, the folder lacks the primary config.
- `unspelled`: the config isn't known whole, and nothing in the repository has a key of that name.
- `present`: `+` adds a key that has a value already.
- `unlisted`, `listed`: it changes a group that no defaults list has, or adds one that a list has.
- `forced`: `++` on a group.
- `sweep`: several values without `--multirun`.
- `type`: a structured config can't convert the value.
- `dashes`: a key is written as an option.
- `unset`: a mandatory value or group is never given.
"""


class Accepted(NamedTuple):
    added: tuple[int, Node] | None = None
    """Where it adds a key: which part of its path that is, and the mapping that gets it."""


class Refused(NamedTuple):
    fault: Fault
    location: Location
    name: str
    """The key, group or value that the fault is about."""
    missing: Missing | None = None
    meant: str | None = None
    """What to write at `location`."""
    where: Location | None = None
    """The config's side."""
    detail: str = ""
    """The group of a choice, or the type of a value."""
    grounds: Grounds = CERTAIN


Answer = Accepted | Refused | Unknown


class Verdict(NamedTuple):
    word: Word
    answer: Answer
    program: str
    """What a message calls the program."""
    cause: str | None = None
    """The like claims that it speaks for or against."""
