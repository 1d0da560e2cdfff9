"""Adds up what becomes of the keywords in a `**kwargs`, from what becomes of them at each place where they go.

Nothing here looks a name up, so the same rules serve a function of the project and one that a page defines.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from truedoc.evidence.lookup import Unknown
from truedoc.python.binding import CatchAll, Fate, Signature, Signatures, Slot
from truedoc.python.facts.model import Forward, KwargsUse
from truedoc.python.slots import optional

_OPEN: tuple[Fate, ...] = ("kept", "unseen", "wrapped")


class Reach(NamedTuple):
    """What is found by following a mapping of keywords."""

    fate: Fate
    """What becomes of a keyword that is none of the `slots`."""
    reason: str | None = None
    """Why the trail ends, where it does."""
    slots: tuple[Slot, ...] = ()
    passes: tuple[str, ...] = ()
    relay: str | None = None
    """As in `CatchAll`."""


KEPT = Reach("kept")


def reach_of_callee(found: Signatures, forward: Forward) -> Reach:
    """What becomes of the keywords that are forwarded to a callee with these signatures."""
    if isinstance(found, Unknown):
        return Reach("unseen", found.reason)
    reaches = [_reach_of_signature(each, forward) for each in found.value]
    if len(reaches) == 1:
        return reaches[0]
    # A keyword is refused only if every overload refuses it.
    fate: Fate = next((each.fate for each in reaches if each.fate != "refused"), "refused")
    slots = optional(slot for each in reaches for slot in each.slots)
    return Reach(fate, slots=tuple(slots), passes=reaches[0].passes)


def _reach_of_signature(signature: Signature, forward: Forward) -> Reach:
    filled = {str(index): slot.name for index, slot in enumerate(signature.by_position[: forward.positional])}
    filled |= {keyword: keyword for keyword in forward.keywords}
    slots = tuple(
        slot._replace(kind="keyword-only", is_required=slot.is_required and forward.is_certain and not forward.star)
        for slot in signature.slots
        if slot.kind in ("positional", "keyword-only") and slot.name not in filled.values()
    )
    if not signature.takes("var-keyword"):
        return Reach("unwanted" if signature.drops_unknown else "refused", None, slots, (signature.name,))
    rest = signature.catch_all or CatchAll("kept")
    slots += tuple(Slot(name, "keyword-only", signature.location) for name in rest.known)
    # The callee hands them to one of its arguments, which may be one of ours in turn.
    relay = next((forward.parameters.get(key) for key, name in filled.items() if name == rest.relay), None)
    return Reach(rest.fate, rest.reason, slots, (signature.name, *rest.passes), relay)


def combined(use: KwargsUse, catch_all: Slot, forwarded: Sequence[Reach], handed: Sequence[Reach] = ()) -> Reach:
    """What becomes of a function's `**kwargs` as a whole, given what becomes of them at each place where they go.

    `forwarded` has an entry for each of `use.forwards`. `handed` has one for each of `use.handovers`, and then one for
    each of `use.stored`.
    """
    parts = [*forwarded, *handed]
    own = [
        Slot(key, "keyword-only", catch_all.location, key in use.needed, module=catch_all.module) for key in use.keys
    ]
    further = [slot for each in parts for slot in each.slots]
    slots = [slot for slot in (*own, *further) if slot.name not in use.refused]
    whole = Reach("kept", None, tuple(slots), tuple(name for each in parts for name in each.passes))
    if use.is_lost:
        return whole
    if unfollowed := [each for each in parts if each.fate in _OPEN]:
        if any(each.fate == "kept" for each in unfollowed):
            return whole
        relays = {each.relay for each in unfollowed}
        relay = relays.pop() if len(relays) == 1 and not use.is_listed else None
        return whole._replace(fate="unseen", reason=unfollowed[0].reason, relay=relay)
    if _always_raises(use, forwarded, handed):
        return whole._replace(fate="refused")
    if use.is_listed:
        return whole
    is_unwanted = use.complains or any(each.fate != "ignored" for each in parts)
    return whole._replace(fate="unwanted" if is_unwanted else "ignored")


def _always_raises(use: KwargsUse, forwarded: Sequence[Reach], handed: Sequence[Reach]) -> bool:
    """Whether every path refuses a keyword that nothing takes."""
    if use.is_replaced:
        return False
    if use.refuses_rest or (use.is_exhaustive and all(each.fate == "refused" for each in forwarded)):
        return True
    certain = [each.is_certain for each in use.forwards] + [each.is_certain for each in use.handovers]
    return any(sure and each.fate == "refused" for sure, each in zip(certain, (*forwarded, *handed), strict=False))


def with_reach(signature: Signature, reach: Reach, *, declared: Iterable[Slot] = ()) -> Signature:
    """The signature, whose last slot is `**kwargs`, with what that is known to take.

    The catch-all stays unless every other keyword is refused. `declared` are the keys of its `Unpack[...]`.
    """
    *own, catch_all = signature.slots
    is_closed = reach.fate == "refused"
    # Of two keywords with one name, the first counts. The name of `*args` is no keyword.
    extra: dict[str, Slot] = {}
    for slot in (*declared, *(optional(reach.slots) if is_closed else ())):
        if not any(each.name == slot.name and each.kind != "var-positional" for each in own):
            extra.setdefault(slot.name, slot)
    if is_closed:
        open_to = f"its `**{catch_all.name}` may take more than could be traced" if reach.passes else None
        return signature._replace(slots=(*own, *extra.values()), open_to=open_to, catch_all=CatchAll("refused"))
    outcome = f"can't be followed: {reach.reason}" if reach.reason else "takes any keyword"
    reason = f"its `**{catch_all.name}` {outcome}"
    rest = CatchAll(reach.fate, reason, _keywords(reach.slots), reach.passes, reach.relay)
    return signature._replace(slots=(*own, *extra.values(), catch_all), catch_all=rest)


def with_relayed(signature: Signature, found: Signatures) -> Signature:
    """The signature of a function that relays its `**kwargs`, given those of the argument that it relays them to."""
    rest = signature.catch_all
    if rest is None or isinstance(found, Unknown):
        return signature
    reach = reach_of_callee(found, Forward(callee="", positional=0, keywords=(), star="", parameters={}))
    # That call may come later, or never.
    fate = "unwanted" if reach.fate == "refused" else reach.fate
    known = (*rest.known, *_keywords(reach.slots))
    return signature._replace(catch_all=CatchAll(fate, rest.reason, known, (*rest.passes, *reach.passes)))


def wrapped(signature: Signature, reason: str) -> Signature:
    """The signature to presume where a decorator may change it: it keeps its keywords, and takes any call."""
    named = [slot for slot in optional(signature.slots) if not slot.is_variadic]
    stars = [Slot("args", "var-positional", signature.location), Slot("kwargs", "var-keyword", signature.location)]
    rest = signature.catch_all or CatchAll("kept" if signature.takes("var-keyword") else "wrapped")
    rest = rest._replace(fate=rest.fate if rest.fate in _OPEN else "wrapped", reason=reason, relay=None)
    return Signature(signature.name, (*named, *stars), signature.location, catch_all=rest)


def unseen(signature: Signature, reason: str) -> Signature:
    """The same signature, marked to say that code which we can't see may take what falls into its catch-all."""
    rest = signature.catch_all
    if rest is None or rest.fate in ("kept", "refused"):
        return signature
    return signature._replace(catch_all=rest._replace(fate="unseen", reason=reason, relay=None))


def _keywords(slots: Iterable[Slot]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for slot in slots for name in (slot.name, *slot.aliases)))
