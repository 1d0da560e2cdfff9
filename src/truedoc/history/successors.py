"""Whether the file that git takes for the successor of another still holds what a page says of it.

Git pairs any two files that share half of their lines, so a file that was split, or mere boilerplate, is "renamed" too.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterable

from truedoc.history.commits import text_at
from truedoc.history.moves import Departure, share_of_lines
from truedoc.queries.project import Project
from truedoc.text.regex import regex

_DEFINITION = regex(r"(?m)^[ \t]*+(?:async[ \t]+)?(?:def|class)[ \t]+(\w+)|^(\w+)[ \t]*+(?::[^=\n]*+)?=(?!=)")
_WORD = regex(r"\w+")
_LEAST_KEPT = 0.75
"""The share of its lines that a file must have kept, to be the same one under another name."""


def is_the_same(project: Project, gone: Departure) -> bool:
    """Whether the successor is surely the file itself: it has kept its name, or else most of its text."""
    if gone.now is None or not gone.is_sure:
        return False
    old_name, new_name = posixpath.basename(gone.path), posixpath.basename(gone.now)
    if new_name.startswith(f"{old_name}."):
        return False  # `.bak` or `.disabled` takes a file out of use.
    texts = _texts(project, gone)
    if texts and _is_blank(gone.path, texts[0]):
        return False
    if texts is None or posixpath.splitext(old_name)[0] == posixpath.splitext(new_name)[0]:
        return True
    return share_of_lines(*texts) >= _LEAST_KEPT


def has_kept_its_lines(project: Project, gone: Departure) -> bool:
    """Whether line numbers still mean what they did: the successor has at most more lines at its end."""
    texts = _texts(project, gone)
    return texts is not None and texts[1].startswith(texts[0])


def lost_names(project: Project, gone: Departure, names: Iterable[str]) -> list[str]:
    """The names that the old file had and its successor lacks. A Python file has only those that it defines."""
    texts = _texts(project, gone)
    if texts is None:
        return []
    before, after = (_defined(text) if gone.path.endswith(".py") else set(_WORD.findall(text)) for text in texts)
    return [name for name in names if name in before and name not in after]


def spells(project: Project, path: str, name: str) -> bool:
    """Whether a file has the word. What can't be read may have it."""
    source = project.source(path) if project.kind(path) == "file" else None
    return source is None or name in _WORD.findall(source.text)


def _is_blank(path: str, text: str) -> bool:
    """Whether it is like any other such file: empty, or a module with nothing but a licence in its comments."""
    lines = filter(None, map(str.strip, text.splitlines()))
    return all(path.endswith(".py") and line.startswith("#") for line in lines)


def _defined(code: str) -> set[str]:
    return {match[1] or match[2] for match in _DEFINITION.finditer(code)}


def _texts(project: Project, gone: Departure) -> tuple[str, str] | None:
    """The file as it last was, and its successor as it is today. None for a folder, an image or a lacking blob."""
    new = project.source(gone.now) if gone.now and project.kind(gone.now) == "file" else None
    old = text_at(project, gone.last_revision, gone.path) if new else None
    return None if new is None or old is None else (old, new.text)
