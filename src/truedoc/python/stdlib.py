"""What the classes of the standard library offer to those that derive from them, asked of our own interpreter."""

from __future__ import annotations

import importlib
from functools import cache

# Only modules that are quick and harmless to import, and whose classes hardly differ between versions.
_MODULES = frozenset(
    [
        "abc",
        "argparse",
        "builtins",
        "collections",
        "collections.abc",
        "contextlib",
        "datetime",
        "decimal",
        "enum",
        "io",
        "json",
        "logging",
        "numbers",
        "queue",
        "string",
        "threading",
        "typing",
    ]
)
_SET_ON_USE = frozenset({"__notes__", "__orig_class__", "_name_", "_value_", "__members__", "__wrapped__"})


@cache
def stdlib_class(dotted: str) -> type | None:
    module, _, name = dotted.replace("typing_extensions.", "typing.").rpartition(".")
    found = getattr(importlib.import_module(module), name, None) if module in _MODULES else None
    # `typing.Dict` and its kin stand for the real class.
    found = getattr(found, "__origin__", found)
    return found if isinstance(found, type) and name != "Any" else None


def defines(cls: type, name: str) -> bool:
    return name in vars(cls) or (cls is not object and hasattr(type(cls), name) and not hasattr(type, name))


@cache
def may_set(cls: type) -> frozenset[str]:
    """A superset of the attributes that the methods of the class set on its instances."""
    codes = [getattr(member, "__code__", None) for member in vars(cls).values()]
    return _SET_ON_USE.union(*(code.co_names for code in codes if code))
