"""Plain data to JSON values and back, guided by type annotations. Decoding checks every shape."""

from __future__ import annotations

import enum
import operator
import types
import typing
from collections import abc
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, NoReturn

Convert = Callable[[Any], Any]

_SCALARS = (type(None), bool, int, float, str)
_CODECS: dict[Any, Codec] = {}


class Codec(NamedTuple):
    encode: Convert
    decode: Convert
    """Raises `ValueError` or `TypeError` for a value of another shape."""


def _same(value: Any) -> Any:
    """The encoder of whatever `json` writes as it is. Containers of such values skip encoding altogether."""
    return value


def _refuse(value: Any) -> NoReturn:
    raise ValueError(f"unexpected {type(value).__name__}")


def codec_for(kind: Any) -> Codec:
    if kind not in _CODECS:
        # A type that holds itself meets this stand-in.
        _CODECS[kind] = Codec(lambda value: _CODECS[kind].encode(value), lambda value: _CODECS[kind].decode(value))
        try:
            _CODECS[kind] = _build(kind)
        except BaseException:
            del _CODECS[kind]
            raise
    return _CODECS[kind]


def _build(kind: Any) -> Codec:
    origin, arguments = typing.get_origin(kind) or kind, typing.get_args(kind)
    if kind in (Any, object):
        return Codec(_same, _same)
    if (allowed := _scalar_types(kind)) is not None:
        return Codec(_same, lambda value: value if type(value) in allowed else _refuse(value))
    if origin is Literal:
        return Codec(_same, lambda value: value if value in arguments else _refuse(value))
    if origin in (types.UnionType, typing.Union):
        return _union(arguments)
    if origin in (dict, abc.Mapping) and typing.get_origin(arguments[0]) in (None, Literal):
        return _mapping(codec_for(arguments[1]))
    if origin is tuple and arguments[-1] is not Ellipsis:
        return _record(lambda *values: values, arguments, None)
    if origin in (tuple, list, frozenset):
        return _collection(origin, codec_for(arguments[0]))
    return _instance(origin, arguments)


def _scalar_types(kind: Any) -> frozenset[type] | None:
    is_union = typing.get_origin(kind) in (types.UnionType, typing.Union)
    members = typing.get_args(kind) if is_union else (type(None) if kind is None else kind,)
    if not all(member in _SCALARS for member in members):
        return None
    return frozenset((*members, int) if float in members else members)


def _instance(cls: Any, arguments: tuple[Any, ...]) -> Codec:
    if isinstance(cls, enum.EnumMeta):
        return Codec(lambda member: member.value, cls)
    if not (hasattr(cls, "__dataclass_fields__") or hasattr(cls, "_fields")):
        raise TypeError(f"{cls} is not plain data")
    bound = dict(zip(getattr(cls, "__parameters__", ()), arguments, strict=False))
    hints = {name: bound.get(hint, hint) for name, hint in typing.get_type_hints(cls).items()}
    if issubclass(cls, tuple):
        return _record(cls, [hints[name] for name in cls._fields], None)
    import dataclasses

    names = [field.name for field in dataclasses.fields(cls) if field.init]
    return _record(lambda *values: cls(**dict(zip(names, values, strict=True))), [hints[n] for n in names], names)


def _record(make: Callable[..., Any], kinds: abc.Sequence[Any], attributes: list[str] | None) -> Codec:
    encoders = [codec_for(kind).encode for kind in kinds]
    decoders = [codec_for(kind).decode for kind in kinds]
    converted = [(index, encoder) for index, encoder in enumerate(encoders) if encoder is not _same]

    def encode(record: Any) -> Any:
        values = list(record) if attributes is None else [getattr(record, name) for name in attributes]
        for index, encoder in converted:
            values[index] = encoder(values[index])
        return values

    def decode(values: Any) -> Any:
        if type(values) is not list or len(values) != len(decoders):
            _refuse(values)
        return make(*map(operator.call, decoders, values))

    return Codec(encode if converted or attributes is not None else _same, decode)


def _collection(make: Any, item: Codec) -> Codec:
    def decode(values: Any) -> Any:
        return make(map(item.decode, values)) if type(values) is list else _refuse(values)

    if make is frozenset:
        return Codec(lambda values: sorted(map(item.encode, values), key=repr), decode)
    return Codec(_same if item.encode is _same else lambda values: list(map(item.encode, values)), decode)


def _mapping(item: Codec) -> Codec:
    def encode(values: Any) -> Any:
        return {key: item.encode(value) for key, value in values.items()}

    def decode(values: Any) -> Any:
        return {key: item.decode(value) for key, value in values.items()} if type(values) is dict else _refuse(values)

    return Codec(_same if item.encode is _same else encode, decode)


def _union(members: tuple[Any, ...]) -> Codec:
    others = [member for member in members if member is not type(None)]
    inner = codec_for(others[0]) if len(others) == 1 else _tagged(others)
    if len(others) == len(members):
        return inner
    encode = _same if inner.encode is _same else lambda value: None if value is None else inner.encode(value)
    return Codec(encode, lambda value: None if value is None else inner.decode(value))


def _tagged(members: list[Any]) -> Codec:
    codecs = dict(enumerate(map(codec_for, members)))
    tags: dict[type, int] = {}
    for tag, member in enumerate(members):
        origin = typing.get_origin(member) or member
        tags.setdefault(type(typing.get_args(member)[0]) if origin is Literal else origin, tag)

    def encode(value: Any) -> Any:
        tag = tags.get(type(value))
        return _refuse(value) if tag is None else [tag, codecs[tag].encode(value)]

    def decode(pair: Any) -> Any:
        tag, value = pair
        return codecs[tag].decode(value) if tag in codecs else _refuse(tag)

    return Codec(encode, decode)
