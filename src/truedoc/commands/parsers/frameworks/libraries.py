"""Stand-ins for the command-line libraries. Each records what a program declares, and parses nothing.

Nothing registers a library: every `for_` module of this package is one.
"""

from __future__ import annotations

import importlib
import pkgutil

from truedoc.commands.parsers import frameworks
from truedoc.commands.parsers.frameworks.common import Library, StandIn
from truedoc.evaluation.standard import harmless, record

_ALL: list[Library] = [
    importlib.import_module(f"{frameworks.__name__}.{module.name}").LIBRARY
    for module in pkgutil.iter_modules(frameworks.__path__)
    if module.name.startswith("for_")
]

PACKAGES = frozenset(name for library in _ALL for name in library.packages)
MENTIONS = tuple(word for library in _ALL for word in library.mentions)
MAKERS = tuple(word for library in _ALL for word in library.makers)
STAND_INS = {name: each for library in _ALL for name, each in library.stand_ins.items()}
INITIALISERS = {name: each for library in _ALL for name, each in library.initialisers.items()}
CONSTANTS = {name: each for library in _ALL for name, each in library.constants.items()}

HELPERS: dict[str, StandIn] = {"pathlib.Path": record("pathlib.Path"), "argcomplete.autocomplete": harmless}
"""Met around parsers, but no sign of one."""

_OTHER_NAMES = {other: name for library in _ALL for other, name in library.other_names.items()}
_OTHER_NAMES["typing_extensions"] = "typing"


def library_name(name: str) -> str:
    """The one name under which the stand-ins know something that can be imported under several."""
    return _OTHER_NAMES.get(name, name)
