"""The problems of `missing-script`, with the fix that each suggests."""

from __future__ import annotations

import posixpath

from truedoc.evidence.lookup import Missing
from truedoc.findings import Fix, Problem
from truedoc.findings.grounds import Grounds
from truedoc.syntax.shell.model import Word
from truedoc.text import Fragment
from truedoc.text.suggest import did_you_mean


def absent(name: Fragment, message: str, meant: str | None, grounds: Grounds) -> Problem:
    location = name.location()
    fix = Fix.unsafe(location, meant) if meant else None
    return Problem(location, message, subject=name.text, help=did_you_mean(meant), fix=fix, grounds=grounds)


def absent_file(word: Word, noun: str | None, missing: Missing, grounds: Grounds, *, is_placed: bool = True) -> Problem:
    """Where it isn't known from which folder the path starts, the message gives it as it is written."""
    path = missing.name if is_placed else word.value
    message = f"the repository has no {noun} `{path}`" if noun else f"the repository has no `{path}`"
    return absent(word.content, message, _rewritten(word, missing), grounds)


def _rewritten(word: Word, missing: Missing) -> str | None:
    """The word with the path that was likely meant, from the same starting point."""
    if not missing.candidates:
        return None
    meant, written = missing.candidates[0], word.value.rstrip("/")
    shared = posixpath.commonpath([missing.name, meant])
    tail = missing.name[len(shared) :].lstrip("/")
    if not written.endswith(tail):
        return posixpath.relpath(meant, missing.name[: -len(posixpath.normpath(written))] or ".")
    return written.removesuffix(tail) + meant[len(shared) :].lstrip("/") + word.value[len(written) :]
