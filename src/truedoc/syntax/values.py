"""The plain data that settings files and scripts are read into, and helpers that tolerate any shape of it."""

from __future__ import annotations

import math
import posixpath
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from truedoc.text import Location

ROOT: Final = "/<repository>"
"""The absolute path that evaluated code sees as the repository's root."""

_MAX_NODES = 100_000
_MAX_DEPTH = 50


class _Computed:
    def __repr__(self) -> str:
        return "COMPUTED"


COMPUTED: Final = _Computed()
"""A value that only running the code would tell. In a list or as a key, it stands for any number of items."""


class Written(str):
    """A string that remembers where its literal stands."""

    location: Location

    @classmethod
    def at(cls, text: str, location: Location) -> Written:
        written = cls(text)
        written.location = location
        return written


class Default(NamedTuple):
    """What a setting is unless the environment says otherwise."""

    value: Any


def plain(value: Any) -> tuple[Any, bool]:
    """The known part of a value as JSON, and whether that is all of it."""
    complete, budget = True, _MAX_NODES

    def convert(item: Any, depth: int) -> Any:
        nonlocal complete, budget
        budget -= 1
        if budget > 0 and depth < _MAX_DEPTH:
            if isinstance(item, Default):
                complete = False
                return convert(item.value, depth + 1)
            if isinstance(item, str):
                return str(item)
            if item is None or isinstance(item, int) or (isinstance(item, float) and math.isfinite(item)):
                return item
            if isinstance(item, (list, tuple)):
                return [part for part in (convert(part, depth + 1) for part in item) if part is not COMPUTED]
            if isinstance(item, dict):
                complete = complete and COMPUTED not in item
                parts = ((key, convert(part, depth + 1)) for key, part in item.items() if key is not COMPUTED)
                return {str(key): None if part is COMPUTED else part for key, part in parts}
            if hasattr(item, "as_posix"):
                return item.as_posix()
        complete = False
        return COMPUTED

    return convert(value, 0), complete


def written_strings(value: Any) -> Iterator[Written]:
    """Every literal string in a value, in order. Keys are left out."""
    stack, seen = [value], set()
    while stack:
        item = stack.pop()
        if isinstance(item, Written):
            yield item
        elif isinstance(item, (list, tuple, dict)) and id(item) not in seen:
            seen.add(id(item))
            stack.extend(reversed(item.values() if isinstance(item, dict) else item))


def repository_path(folder: str, value: str) -> str | None:
    """A path stated in a settings file in `folder`, from the repository's root; None where it lies outside."""
    path = posixpath.normpath(posixpath.join(ROOT, folder, value.replace("\\", "/")))
    return path[len(ROOT) + 1 :] if f"{path}/".startswith(f"{ROOT}/") else None


def strings(value: Any) -> list[str]:
    """A setting that should be a string or a list of them, as a list. Anything else is dropped."""
    if isinstance(value, str):
        return [value]
    return [item for item in value if isinstance(item, str)] if isinstance(value, (list, tuple)) else []


def mapping(value: Any, *keys: str) -> dict[str, Any]:
    """The mapping under these keys, or an empty one where a setting has another shape."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    """A setting that may be one value or a list of them, as a list."""
    return value if isinstance(value, list) else [value]
