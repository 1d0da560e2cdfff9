"""What Python's own classes give: their items, and the results of their methods."""

from __future__ import annotations

from collections.abc import AsyncGenerator, Collection, Coroutine, Generator, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from types import NoneType

from truedoc.python import stdlib
from truedoc.python.generics import either
from truedoc.python.symbols import MORE, NONE, UNTYPED, Builtin, BuiltinMethod, External, Symbol

CONCRETE = frozenset({str, bytes, int, float, bool, list, tuple, dict, set, frozenset, NoneType})
"""The classes whose values have nothing but what the class has. A `Sequence` or an `Iterator` may have any more."""

_GENERIC_MODULES = ("collections", "collections.abc", "contextlib")
_LABELS: dict[type, str] = {
    NoneType: "`None`",
    Coroutine: "a coroutine",
    Generator: "a generator",
    AsyncGenerator: "an async generator",
    AbstractContextManager: "a context manager",
    AbstractAsyncContextManager: "an async context manager",
}
_STR, _INT, _BOOL = Builtin(str), Builtin(int), Builtin(bool)
_TEXT_TO_TEXT = frozenset(
    {"capitalize", "casefold", "center", "format", "join", "ljust", "lower", "lstrip", "removeprefix", "removesuffix"}
    | {"replace", "rjust", "rstrip", "strip", "swapcase", "title", "upper", "zfill"}
)
_TEXT_TO_LIST = frozenset({"split", "rsplit", "splitlines"})
_TEXT_TO_OTHER = {"encode": Builtin(bytes), "decode": _STR, "startswith": _BOOL, "endswith": _BOOL, "find": _INT}
CHANGES_IN_PLACE = frozenset({"add", "append", "clear", "discard", "extend", "insert", "reverse", "sort", "update"})
"""The methods of a list, a set or a dict that give `None`."""
_FUNCTIONS = {"len": int, "repr": str, "any": bool, "all": bool, "sorted": list}
_FUNCTIONS |= {each.__name__: each for each in CONCRETE}


def followed_class(symbol: External) -> type | None:
    """The class of the standard library that a name stands for, if values of it are followed."""
    cls = stdlib.stdlib_class(symbol.name)
    return cls if cls and (cls in CONCRETE or cls is type or cls.__module__ in _GENERIC_MODULES) else None


def literal_type(value: object) -> Symbol:
    """The type of a constant."""
    return Builtin(type(value), is_exact=True) if type(value) in CONCRETE else UNTYPED


def class_label(cls: type) -> str:
    """A value of the class, for a message: "a `list`"."""
    if cls in _LABELS:
        return _LABELS[cls]
    return f"{'an' if cls.__name__[0] in 'AIOaio' else 'a'} `{cls.__name__}`"


def has_member(cls: type, name: str) -> bool:
    """Whether a class of the standard library has the attribute, in any supported version of Python."""
    return any(stdlib.defines(each, name) for each in cls.__mro__)


def item_of(value: Builtin) -> Symbol:
    """What a loop over it binds."""
    if value.cls is str:
        return _STR
    if value.cls in (tuple, list):
        return either(each for each in value.arguments if each != MORE)
    if value.cls.__name__ == "ItemsView":
        return Builtin(tuple, (value.argument(0), value.argument(1)))
    return value.argument(0)


def fixed_items(value: Builtin) -> tuple[Symbol, ...] | None:
    """The items of a tuple whose length is known, or of the list that `asyncio.gather` gives."""
    # `Tuple[Item]` is commonly written for any number of them.
    is_fixed = value.cls in (tuple, list) and len(value.arguments) > 1 and MORE not in value.arguments
    return value.arguments if is_fixed else None


def item_at(value: Builtin, index: object) -> Symbol:
    """What a subscript that is no slice gives. `index` is its value, where that is a constant."""
    if issubclass(value.cls, Mapping):
        return value.argument(1)
    items = fixed_items(value)
    if items and isinstance(index, int):
        return items[index] if -len(items) <= index < len(items) else UNTYPED
    return item_of(value) if issubclass(value.cls, Sequence) else UNTYPED


def slice_of(value: Builtin) -> Symbol:
    if value.cls in (tuple, list):
        return Builtin(value.cls, (item_of(value), MORE) if value.cls is tuple else (item_of(value),), value.is_exact)
    return value if issubclass(value.cls, Sequence) else UNTYPED


def function_result(function: External) -> Symbol:
    """What a builtin function gives, whatever it is handed."""
    module, _, name = function.name.partition(".")
    return Builtin(_FUNCTIONS[name], is_exact=True) if module == "builtins" and name in _FUNCTIONS else UNTYPED


def method_result(method: BuiltinMethod, arguments: Sequence[Symbol] | None) -> Symbol:
    """What a method gives. `arguments` is None where they aren't known."""
    value, name = method.receiver, method.name
    if value.cls in (str, bytes):
        if name in _TEXT_TO_LIST:
            return Builtin(list, (Builtin(value.cls),), is_exact=True)
        return Builtin(value.cls) if name in _TEXT_TO_TEXT else _TEXT_TO_OTHER.get(name, UNTYPED)
    if name == "copy":
        return value
    if name in CHANGES_IN_PLACE and value.cls in CONCRETE:
        return NONE
    if issubclass(value.cls, Mapping):
        return _mapping_result(value, name, arguments)
    if name in ("pop", "popleft", "__next__") and issubclass(value.cls, (Collection, Iterator)):
        return item_of(value)
    return UNTYPED


def _mapping_result(mapping: Builtin, name: str, arguments: Sequence[Symbol] | None) -> Symbol:
    key, value = mapping.argument(0), mapping.argument(1)
    views = {"keys": key, "values": value, "items": Builtin(tuple, (key, value), is_exact=True)}
    if name in views:
        return Builtin(Collection, (views[name],))
    if name in ("get", "pop", "setdefault") and arguments is not None:
        return either([value, *arguments[1:]])
    return views["items"] if name == "popitem" else UNTYPED
