"""Works out the paths that a script derives from its own, as in `$(dirname "$0")/train.py`."""

from __future__ import annotations

import posixpath
import re

from truedoc.text import Fragment
from truedoc.text.regex import regex

_ITSELF = regex(r"\$(?:0|BASH_SOURCE\b|\{(?:0|BASH_SOURCE(?:\[0\])?(?::-\$0)?)(?P<folder>%/\*)?\})")
_PATH = r"""(?:-[-a-zA-Z]* +)*+(?P<path>["']*+\.(?:["']*+/[\w./"'+@-]*+)?["']*+)"""
_SILENCED = r"(?: *[12&]?> *(?:/dev/null|&\d))*+"
_DERIVED = regex(
    r"(?:\$\(|`) *(?:git rev-parse --show-toplevel"
    rf"|(?P<program>dirname|realpath|readlink|cd) +{_PATH}{_SILENCED}(?P<printed> *(?:&&|;) *pwd(?: -[PL])?)?)"
    r" *;? *[)`]"
)
_MOST_STEPS = 6


def with_own_paths(text: Fragment) -> Fragment:
    """The text with each such path written out from the repository's root, which is `.`."""
    own = f"./{text.source.path}"
    text = text.sub(_ITSELF, lambda match: posixpath.dirname(own) if match["folder"] else own)
    for _ in range(_MOST_STEPS):
        before, text = text, text.sub(_DERIVED, _derived)
        if text.text == before.text:
            break
    return text


def _derived(match: re.Match[str]) -> str:
    program = match["program"]
    if program is None:
        return "."
    path = re.sub("[\"']", "", match["path"])
    path = posixpath.normpath(f"{path}/.." if program == "dirname" else path)
    if path.startswith("..") or (program == "cd") != bool(match["printed"]):
        return match[0]
    return path if path == "." else f"./{path}"
