"""What a type annotation means to cyclopts: how many words it takes, and which."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation.declarations import unquoted
from truedoc.evaluation.values import Class, External, Frame, Record, Value
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text.regex import regex

_MAX_DEPTH = 8
_COLLECTIONS = ("list", "set", "frozenset", "sequence", "iterable", "tuple")
_SCALARS = ("str", "Path", "datetime", "date", "timedelta", "UUID", "Decimal")
_WRAPPERS = ("Annotated", "Required", "NotRequired", "Final")
_WORD_BOUNDARY = regex(r"(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-z\d])(?=[A-Z])")


class Shape(NamedTuple):
    kind: Literal["switch", "words", "class", "other", "foreign", "unknown"]
    """An `other` type may take any words or fields. A `foreign` one is from a package that isn't read."""
    width: int = 1
    """How many words make one value."""
    is_collection: bool = False
    choices: tuple[str, ...] | None = None
    is_enum: bool = False
    is_number: bool = False
    cls: Class | None = None


def dashed(name: str) -> str:
    """The library's own name for something: `open-till` for `open_till` or `OpenTill`."""
    return _WORD_BOUNDARY.sub("_", name).lower().replace("_", "-").strip("-")


def shape_of(machine: ParserMachine, annotation: Value, frame: Frame, depth: int = 0) -> tuple[Shape, list[Value]]:
    """The shape of a type, and the metadata that `Annotated` gives it."""
    machine.spend()
    if isinstance(annotation, str) and depth < _MAX_DEPTH:
        return shape_of(machine, unquoted(machine, annotation, frame), frame, depth + 1)
    if isinstance(annotation, Class):
        return _of_class(annotation), []
    if not isinstance(annotation, (External, Record)) or depth >= _MAX_DEPTH:
        return Shape("unknown"), []
    dotted = annotation.name if isinstance(annotation, External) else annotation.kind
    name = dotted.rpartition(".")[2]
    args = annotation.call.args if isinstance(annotation, Record) else []
    if name in _WRAPPERS and args:
        shape, extras = shape_of(machine, args[0], frame, depth + 1)
        return shape, extras + args[1:]
    if name == "Literal":
        is_plain = all(isinstance(each, str) for each in args)
        return Shape("words", choices=tuple(args)) if is_plain else Shape("other"), []
    members = [shape_of(machine, each, frame, depth + 1) for each in args if each is not None and each is not ...]
    if name in ("Optional", "Union"):
        return members[0] if len(members) == 1 else (_of_union([shape for shape, _ in members]), [])
    if name.lower() in _COLLECTIONS:
        is_fixed = name.lower() == "tuple" and bool(args) and ... not in args
        return _of_collection([shape for shape, _ in members] or [Shape("words")], is_fixed=is_fixed), []
    return _of_name(dotted), []


def _of_name(dotted: str) -> Shape:
    package, name = dotted.partition(".")[0], dotted.rpartition(".")[2]
    if dotted == "builtins.bool":
        return Shape("switch")
    if package not in STANDARD_MODULES:
        is_path = dotted.startswith("cyclopts.types.") and name.endswith(("Path", "File", "Directory"))
        if is_path:
            return Shape("words")
        return Shape("other" if package == "cyclopts" else "foreign")
    if name in ("int", "float"):
        return Shape("words", is_number=True)
    return Shape("words" if name in _SCALARS else "other")


def _of_class(cls: Class) -> Shape:
    if cls.members is None:
        return Shape("class", cls=cls)
    if any("Flag" in base for base in cls.foreign_bases()):
        return Shape("other")
    names = [member.attributes["name"] for member in cls.members]
    spellings = [*map(dashed, names), *(dashed(name).replace("-", "_") for name in names), *map(str.lower, names)]
    return Shape("words", choices=tuple(dict.fromkeys(spellings)) or None, is_enum=True)


def _of_union(members: list[Shape]) -> Shape:
    if all(each.kind == "words" and each.width == 1 and not each.is_collection for each in members):
        return Shape("words")
    return Shape("unknown" if any(each.kind == "unknown" for each in members) else "other")


def _of_collection(members: list[Shape], *, is_fixed: bool) -> Shape:
    if any(each.kind != "words" or each.is_collection for each in members):
        return Shape("other")
    if is_fixed:
        return Shape("words", width=sum(each.width for each in members))
    return members[0]._replace(is_collection=True)
