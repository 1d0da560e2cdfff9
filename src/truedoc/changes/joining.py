"""Joins the changes that one decision makes in several places."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from truedoc.changes.model import Change
from truedoc.text.regex import regex

_OF_A_FUNCTION = regex(r"(?P<holder>[\w.]+)\.(?P<name>\w+)(?:\((?P<parameter>.+)\))?")
_NEW_RESULT = regex(r" now returns `\w+")
_Shared = Literal["holder", "name"]
_MANY = 4
_GOING = (" is removed", " is newly deprecated")


def joined(changes: list[Change]) -> tuple[Change, ...]:
    """The changes, each decision once. One that users may not notice is never joined to one that they will."""
    by_holder = list(_joined(changes, "holder"))
    return tuple(_joined_in_each_function(list(_joined(by_holder, "name"))))


def _joined_in_each_function(changes: list[Change]) -> Iterator[Change]:
    """The changes, with the parameters that one function loses, or deprecates, joined into one."""
    alike: dict[object, list[Change]] = {}
    for index, change in enumerate(changes):
        function, bracket, _ = change.subject.partition("(")
        predicate = change.message.partition(f" of `{function}`")[2]
        is_going = bracket and predicate in _GOING
        alike.setdefault((function, predicate, bool(change.unnoticed)) if is_going else index, []).append(change)
    for first, *others in alike.values():
        if not others:
            yield first
            continue
        listed = ", ".join(f"`{each.subject.partition('(')[2].rstrip(')')}`" for each in others)
        words = tuple(word for each in (first, *others) for word in each.words)
        yield first._replace(message=f"{first.message} along with {listed}", words=words)


def _joined(changes: list[Change], shared: _Shared) -> Iterator[Change]:
    """The changes, with the same edit to many functions that share a holder, or a name, joined into one."""
    alike: dict[object, list[Change]] = {}
    for index, change in enumerate(changes):
        alike.setdefault((_edit_of(change, shared) or index, bool(change.unnoticed)), []).append(change)
    for group in alike.values():
        if len(group) < _MANY:
            yield from group
            continue
        first = min(group, key=lambda each: each.location)
        holder = first.subject.partition("(")[0].rpartition(".")[0].rpartition(".")[2]
        is_class = holder.lstrip("_")[:1].isupper()
        words = dict.fromkeys([*(word for each in (first, *group) for word in each.words), *[holder] * is_class])
        others = f"{len(group) - 1} other {'members' if is_class else 'definitions'}"
        yield first._replace(message=f"{first.message}, as in {others}", words=tuple(words))


def _edit_of(change: Change, shared: _Shared) -> tuple[str, ...] | None:
    """The function's holder or name, and what is done to one of its parameters, to its result or to all of it."""
    match = _OF_A_FUNCTION.fullmatch(change.subject)
    if match is None:
        return None
    predicate = change.message.partition(f"{change.subject.partition('(')[0]}`")[2]
    if match["parameter"]:
        return match[shared], match["parameter"], predicate
    is_a_member = match["holder"].rpartition(".")[2][:1].isupper()
    if shared == "holder" and is_a_member and (predicate in _GOING or "`async`" in predicate):
        return match[shared], predicate
    return (match[shared], result[0]) if (result := _NEW_RESULT.match(predicate)) else None
