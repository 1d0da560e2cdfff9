"""Values that differ as literals, and that a reader takes for the same."""

from __future__ import annotations

import posixpath
import re
from encodings.aliases import aliases

_SYNONYMS = (
    {"localhost", "127.0.0.1"},
    {"warn", "warning"},
    {"true", "on", "yes", "enabled"},
    {"false", "off", "no", "disabled"},
)
_FILE_MODE = re.compile(r"(?:0o?)?([4-7][0-7]{2})")


def are_synonymous(stated: object, actual: object) -> bool:
    """Whether a page's value is another name for the code's: `644` for `0o644`, `utf8` for `utf-8`."""
    written, real = str(stated).lower(), str(actual).lower()
    if any({written, real} <= each for each in _SYNONYMS):
        return True
    if mode := _FILE_MODE.fullmatch(written):
        return int(mode[1], 8) == actual
    if not (isinstance(stated, str) and isinstance(actual, str) and stated and actual):
        return False
    # American punctuation puts the sentence's full stop inside the quotes.
    if actual[-1].isalnum() and stated == f"{actual}.":
        return True
    return _encoding(written) == _encoding(real) or posixpath.normpath(stated) == posixpath.normpath(actual)


def _encoding(name: str) -> str:
    name = name.replace("-", "_")
    return aliases.get(name, name)
