"""A signature as a caller meets it, and the binding of a call to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from truedoc.evidence.lookup import Found, Unknown
from truedoc.python.symbols import PyModule
from truedoc.syntax.python.parameters import ParameterKind
from truedoc.text import Location


class Slot(NamedTuple):
    """A parameter, a field, or a keyword that `**kwargs` is known to take."""

    name: str
    kind: ParameterKind
    location: Location
    is_required: bool = False
    default: str | None = None
    annotation: str | None = None
    module: PyModule | None = None
    """Where its default and annotation are written."""
    aliases: tuple[str, ...] = ()
    """Other keywords that fill it."""

    @property
    def is_variadic(self) -> bool:
        """Whether it is `*args` or `**kwargs`."""
        return self.kind.startswith("var-")


Fate = Literal["refused", "unwanted", "ignored", "wrapped", "unseen", "kept"]
"""What becomes of a keyword that nothing is seen to take.

- `refused`: every path raises. Such a signature has no `var-keyword` slot.
- `unwanted`: all paths were followed, and one raises, warns or drops it, now or in a later call.
- `ignored`: all paths were followed, and nothing looks at it.
- `wrapped`: the definition has no use for it, but an unknown decorator, metaclass or base may have.
- `unseen`: it is forwarded to code that we can't follow.
- `kept`: it is used as data, so any keyword may be welcome.
"""


class CatchAll(NamedTuple):
    """What is known of the `**kwargs` of a definition."""

    fate: Fate
    reason: str = "its catch-all takes any keyword"
    """Why a keyword that falls into it can't be verified."""
    known: tuple[str, ...] = ()
    """The keywords that something along the way takes."""
    passes: tuple[str, ...] = ()
    """The names of the callees along the way."""
    relay: str | None = None
    """The parameter whose argument gets the other keywords, if that is the only thing unknown."""


class Signature(NamedTuple):
    """The parameters that a caller fills, without a bound `self`.

    It has a `var-keyword` slot unless every other keyword is known to be refused.
    """

    name: str
    slots: tuple[Slot, ...]
    location: Location
    drops_unknown: bool = False
    """An unknown keyword raises nothing but is thrown away, as by a pydantic model with default settings."""
    open_to: str | None = None
    """Why it may take other keywords all the same, where those of its `**kwargs` were worked out."""
    refused: tuple[str, ...] = ()
    """Keywords that the source itself rules out, such as a field with `init=False`."""
    catch_all: CatchAll | None = None

    @property
    def keywords(self) -> tuple[str, ...]:
        by_name = [slot for slot in self.slots if slot.kind in ("positional", "keyword-only")]
        return tuple(name for slot in by_name for name in (slot.name, *slot.aliases))

    @property
    def by_position(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.kind in ("positional-only", "positional")]

    def takes(self, kind: ParameterKind) -> bool:
        return any(slot.kind == kind for slot in self.slots)


Signatures = Found[tuple[Signature, ...]] | Unknown
"""One signature, or one for each overload."""


class Arguments(NamedTuple):
    """The shape of a call."""

    positional: int = 0
    keywords: tuple[str, ...] = ()
    has_star: bool = False
    """There may be more positional arguments: `*args`, or an elision."""
    has_double_star: bool = False
    """There may be more keywords: `**kwargs`, or an elision."""


class Mismatch(NamedTuple):
    """One way in which a call doesn't fit a signature."""

    kind: Literal["unknown-keyword", "positional-only", "given-twice", "too-many", "missing"]
    name: str = ""
    """The keyword or parameter; empty for `too-many`."""
    position: int = 0
    """For `too-many`, the first surplus argument, counted from 0."""


class Bound(NamedTuple):
    """A call, matched against a signature."""

    signature: Signature
    mismatches: tuple[Mismatch, ...]
    """Empty where the call binds."""
    slots: dict[int | str, Slot]
    """What each position and keyword fills, other than `*args` and `**kwargs`."""
    arguments: Arguments = Arguments()

    @property
    def strays(self) -> tuple[str, ...]:
        """The keywords that fall into the catch-all, where nothing is seen to take them."""
        signature = self.signature
        taken = {*self.slots, *signature.refused, *(signature.catch_all.known if signature.catch_all else ())}
        return tuple(each for each in self.arguments.keywords if each not in taken and signature.takes("var-keyword"))


def bind(signatures: Sequence[Signature], arguments: Arguments) -> Bound:
    """Binds to the first overload that fits, or else to the one that comes nearest."""
    bounds = (_bind(signature, arguments) for signature in signatures)
    return min(bounds, key=lambda bound: (len(bound.mismatches), len(bound.strays)))


def _bind(signature: Signature, arguments: Arguments) -> Bound:
    by_position = signature.by_position
    by_name = {
        name: slot
        for slot in signature.slots
        if slot.kind in ("positional", "keyword-only")
        for name in (slot.name, *slot.aliases)
    }
    slots: dict[int | str, Slot] = dict(enumerate(by_position[: arguments.positional]))
    taken = {slot.name for slot in slots.values()}
    mismatches = []
    if arguments.positional > len(by_position) and not signature.takes("var-positional"):
        mismatches.append(Mismatch("too-many", position=len(by_position)))
    for keyword in arguments.keywords:
        if slot := by_name.get(keyword):
            slots[keyword] = slot
            if slot.name in taken:
                mismatches.append(Mismatch("given-twice", keyword))
        elif not signature.takes("var-keyword") or keyword in signature.refused:
            is_positional = any(slot.name == keyword for slot in by_position)
            mismatches.append(Mismatch("positional-only" if is_positional else "unknown-keyword", keyword))
    filled = {slot.name for slot in slots.values()} | {each.name for each in mismatches}
    for slot in signature.slots:
        may_be_unpacked = (arguments.has_star and slot.kind != "keyword-only") or (
            arguments.has_double_star and slot.kind != "positional-only"
        )
        if slot.is_required and slot.name not in filled and not may_be_unpacked:
            mismatches.append(Mismatch("missing", slot.name))
    return Bound(signature, tuple(mismatches), slots, arguments)
