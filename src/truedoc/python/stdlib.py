"""What the classes of the standard library offer, in any supported version of Python.

Our own interpreter is asked, and `stdlib_differences.json` adds what only some versions have, so that every
interpreter gives the same answer. `scripts/compare_stdlib.py` writes that file.
"""

from __future__ import annotations

import importlib
import json
from functools import cache
from pathlib import Path
from typing import Any

MODULES = frozenset(
    {"abc", "argparse", "builtins", "collections", "collections.abc", "contextlib", "datetime", "decimal", "enum"}
    | {"io", "json", "logging", "numbers", "queue", "string", "threading", "typing"}
)
"""Only modules that are quick and harmless to import."""

DIFFERENCES = Path(__file__).with_name("stdlib_differences.json")

# `winerror` is only on Windows.
_SET_ON_USE = frozenset({"__notes__", "__orig_class__", "_name_", "_value_", "__members__", "__wrapped__", "winerror"})


@cache
def stdlib_class(dotted: str) -> type | None:
    """The public class of this name, if every version has it and gives it the same ancestors."""
    dotted = dotted.replace("typing_extensions.", "typing.")
    return None if dotted in _differences()["unsettled"] else own_class(dotted)


def defines(cls: type, name: str) -> bool:
    """Whether the class itself or its metaclass has the attribute in any version. Its ancestors aren't asked."""
    return name in definitions(cls)


def varies(cls: type, name: str) -> bool:
    """Whether only some versions give the class, or one of its ancestors, this attribute."""
    return any(name in _differences()["defines"].get(key_of(each), "").split() for each in cls.__mro__)


@cache
def definitions(cls: type) -> frozenset[str]:
    """The attributes of the class itself and of its metaclass, in any supported version."""
    return own_definitions(cls).union(_differences()["defines"].get(key_of(cls), "").split())


@cache
def may_set(cls: type) -> frozenset[str]:
    """A superset of the attributes that the methods of the class set on its instances, in any version."""
    return _SET_ON_USE.union(own_mentions(cls), _differences()["mentions"].get(key_of(cls), "").split())


@cache
def _differences() -> Any:
    return json.loads(DIFFERENCES.read_bytes())


def key_of(cls: type) -> str:
    """What a class is known by in every version. The module that implements it may change, so that is left out."""
    return cls.__qualname__


def own_class(dotted: str) -> type | None:
    """Like `stdlib_class`, but in our own interpreter."""
    module, _, name = dotted.rpartition(".")
    if module not in MODULES or name == "Any" or name.startswith("_"):
        return None
    found = getattr(importlib.import_module(module), name, None)
    # `typing.Dict` and its kin stand for the real class.
    found = getattr(found, "__origin__", found)
    return found if isinstance(found, type) else None


def own_definitions(cls: type) -> frozenset[str]:
    """The attributes of the class itself and of its metaclass, in our own interpreter."""
    of_metaclass = set(dir(type(cls))) - set(dir(type))
    return frozenset(of_metaclass.union(vars(cls)))


def own_mentions(cls: type) -> frozenset[str]:
    """The attributes and globals that the methods of the class name, in our own interpreter."""
    codes = [getattr(member, "__code__", None) for member in vars(cls).values()]
    return frozenset(name for code in codes if code for name in code.co_names)
