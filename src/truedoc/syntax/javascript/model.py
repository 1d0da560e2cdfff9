"""The values of a settings file in JavaScript, beside those of `syntax.values`.

An object is a `dict`, an array a `list`, and a string literal is `Written`. Both `null` and `undefined` are None. An
object's key `COMPUTED` may replace the keys before it and add any other, so ask for a key through `option`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from truedoc.syntax.values import COMPUTED


@dataclass(frozen=True, slots=True)
class Imported:
    """What a package exports."""

    package: str
    name: str = "default"


@dataclass(frozen=True, eq=False, slots=True)
class Call:
    """What a package's function gives, as in `starlight({title: "Shop"})`."""

    function: Imported
    arguments: tuple[Any, ...]

    @property
    def options(self) -> Any:
        return self.arguments[0] if self.arguments else {}


@dataclass(frozen=True, slots=True)
class Pattern:
    """A regular expression, without its slashes and flags."""

    source: str


class OwnCode(ABC):
    """A function of the project."""

    __slots__ = ()

    @abstractmethod
    def text(self) -> str:
        """As it is written."""


def is_computed(value: Any) -> bool:
    """Whether a value is other than plain data. An object or array may still hold one that is."""
    return not isinstance(value, (str, int, float, list, dict, type(None)))


def option(value: Any, *keys: str, default: Any = None) -> Any:
    """The value under these keys: `default` where it certainly isn't set, and `COMPUTED` where code may set it."""
    for key in keys:
        if is_computed(value):
            return COMPUTED
        if not isinstance(value, dict):
            return default
        if COMPUTED in value and not _follows_computed(value, key):
            return COMPUTED
        value = value.get(key)
    return default if value is None else value


def _follows_computed(members: dict[Any, Any], key: str) -> bool:
    return next(each for each in reversed(members) if each is COMPUTED or each == key) is not COMPUTED


def text_option(value: Any, *keys: str, default: str) -> str | None:
    """An `option` that should be a string. None where it is computed, or of another type."""
    found = option(value, *keys, default=default)
    return str(found) if isinstance(found, str) else None


def items(value: Any) -> list[Any]:
    """The items of what should be an array. `COMPUTED` stands for any number of them."""
    if isinstance(value, list):
        return value
    return [COMPUTED] if is_computed(value) else []


def texts(value: Any) -> list[str] | None:
    """What should be an array of strings. None where it holds anything else."""
    listed = [value] if isinstance(value, str) else items(value)
    return list(map(str, listed)) if all(isinstance(each, str) for each in listed) else None


def objects_in(value: Any) -> list[dict[Any, Any]]:
    """Each object at any depth of a value, once."""
    return [each for each in containers_in(value) if isinstance(each, dict)]


def containers_in(value: Any) -> list[dict[Any, Any] | list[Any]]:
    """Each object and array at any depth of a value, once. Assignments can make a value hold itself."""
    found: dict[int, dict[Any, Any] | list[Any]] = {}
    pending = [value]
    for each in pending:
        if isinstance(each, (dict, list)) and id(each) not in found:
            found[id(each)] = each
            pending += each.values() if isinstance(each, dict) else each
    return list(found.values())
