"""Regular expressions that are compiled when first used."""

from __future__ import annotations

import re
from typing import Any, AnyStr, cast

_ATTRIBUTES = [name for name in dir(re.Pattern) if not name.startswith("_")]


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """`re.compile` for a module's constants. Compiling them all on import would take longer than a warm run does.

    Call its methods; the functions of `re` don't accept it.
    """
    return cast("re.Pattern[AnyStr]", _Deferred(pattern, flags))


def whole_name(name: str, flags: int = 0) -> re.Pattern[str]:
    """Finds a name where it is no part of a longer one: `--size` in "pass `--size`", but not in `--size-limit`."""
    return re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])", flags)


class _Deferred:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        compiled = re.compile(self.pattern, self._flags)
        vars(self).update({each: getattr(compiled, each) for each in _ATTRIBUTES})
        self.__class__ = _Compiled  # type: ignore[assignment]
        return getattr(self, name)


class _Compiled:
    """Takes over once the attributes are there: a class with `__getattr__` is slow to look any of them up."""
