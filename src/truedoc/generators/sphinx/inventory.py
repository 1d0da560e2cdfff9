"""Reads `objects.inv`, the list of all that a built site offers to references."""

from __future__ import annotations

import zlib

from truedoc.document.defined import normal_name
from truedoc.queries.project import Project, stored_query
from truedoc.text.regex import regex

FILE_NAME = "objects.inv"

Inventory = dict[str, frozenset[str]]
"""The names of each kind of the standard domain, such as `label` and `doc`. Labels and terms are normalised."""

_FIRST_LINE = b"# Sphinx inventory version "
_HEADER_LINES = 4
_MOST_BYTES = 64_000_000
_ENTRY = regex(r"(?m)^(.{1,300}?) std:(\S{1,100}) -?\d")


@stored_query
def inventory_at(project: Project, path: str) -> Inventory | None:
    """None where the file is missing, damaged or no inventory, as a pointer of Git LFS is."""
    data = project.content(path)
    if data is None or not data.startswith(_FIRST_LINE):
        return None
    if data.startswith(_FIRST_LINE + b"1"):
        return {}  # The first version lists only Python's objects.
    unpacker = zlib.decompressobj()
    try:
        listed = unpacker.decompress(data.split(b"\n", _HEADER_LINES)[-1], _MOST_BYTES)
    except zlib.error:
        return None
    if not unpacker.eof:
        return None
    names: dict[str, set[str]] = {}
    for name, kind in _ENTRY.findall(listed.decode(errors="replace")):
        names.setdefault(kind, set()).add(normal_name(name) if kind in ("label", "term") else name)
    return {kind: frozenset(each) for kind, each in names.items()}
