"""Small operations on repository paths."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable
from functools import lru_cache

from truedoc.text.regex import regex

FULL_URL = regex(r"[a-zA-Z][\w+.-]*:|//")
"""The start of a target that names a scheme or a host, and so is no path."""

# Matching takes time that grows with the power of their number.
_MAX_WILDCARDS = 6


def is_within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(f"{folder}/")


def folders_above(folder: str) -> list[str]:
    """A folder and each one above it, up to the root: `a/b`, `a` and the empty path."""
    folders = [folder]
    while folders[-1]:
        folders.append(folders[-1].rpartition("/")[0])
    return folders


def with_folders(paths: Iterable[str]) -> set[str]:
    """The paths and every folder above one of them, but for the root."""
    found = set(paths)
    newest = found
    while newest := {path.rpartition("/")[0] for path in newest} - found:
        found |= newest
    return found - {""}


def relative_to(path: str, folder: str) -> str:
    """A path that lies within a folder, from that folder."""
    return path[len(folder) + 1 :] if folder else path


def matches_glob(patterns: tuple[str, ...], path: str) -> bool:
    """Whether a pattern matches the path or a folder above it. As in Sphinx, `*` stops at `/` and `**` doesn't."""
    return any(glob_pattern(pattern, "(?:/|$)").match(path) for pattern in patterns)


@lru_cache(maxsize=512)
def glob_pattern(pattern: str, ending: str = "$") -> re.Pattern[str]:
    """A glob as a regular expression. One that is malformed or has too many wildcards matches only itself."""
    if len(re.findall(r"\*+", pattern)) > _MAX_WILDCARDS:
        return re.compile(re.escape(pattern) + ending)
    parts = []
    for token in re.findall(r"\*+|\[!?[\w-]+\]|.", pattern):
        if token.startswith("*"):
            parts.append("[^/]*" if token == "*" else ".*")
        elif len(token) > 1:
            parts.append(token.replace("!", "^/"))
        else:
            parts.append("[^/]" if token == "?" else re.escape(token))
    try:
        return re.compile("".join(parts) + ending)
    except re.error:
        return re.compile(re.escape(pattern) + ending)


def respelled(written: str, missing: str, meant: str) -> str | None:
    """A path or URL that leads to `missing`, changed to lead to `meant`. Both are from one root.

    None where `meant` lies outside the folder that the written path's start stands for.
    """
    lead, rest = written.split("/"), missing.split("/")
    if posixpath.dirname(missing) == posixpath.dirname(meant) and rest[-1] in lead[:-1] and lead[-1] != rest[-1]:
        # A badge's URL goes on after the workflow's name.
        return "/".join(posixpath.basename(meant) if part == rest[-1] else part for part in lead)
    while lead and rest and lead[-1] == rest[-1]:
        lead.pop()
        rest.pop()
    if all(part in {"..", "."} for part in lead):
        # The written path is relative. Only the folder that its dots lead up to is known.
        onward = posixpath.relpath(f"/{meant}", "/" + "/".join(rest))
        return onward if lead == ["."] and onward.startswith("../") else "/".join([*lead, onward])
    prefix = "".join(f"{part}/" for part in rest)
    return "/".join([*lead, meant.removeprefix(prefix)]) if meant.startswith(prefix) else None


def split_target(target: str) -> tuple[str, str, str]:
    """A link's path, query and fragment, as written."""
    rest, _, fragment = target.partition("#")
    path, _, query_string = rest.partition("?")
    return path, query_string, fragment


def bare_address(url: str) -> str:
    """The URL without its scheme and `www.`, and with the host in lower case."""
    host, slash, path = url.partition("//")[2].partition("/")
    return host.lower().removeprefix("www.") + slash + path
