"""The base of the values whose behaviour truedoc supplies, such as paths and `sys.argv`."""

from __future__ import annotations

from truedoc.evaluation.values import SURELY, UNKNOWN, Map, Seq, Value


class Emulated:
    """A value whose behaviour a client supplies, such as a path or `sys.argv`. Whatever it leaves out is unknown."""

    __slots__ = ()

    def plain(self) -> Value:
        """The Python object that formats as it does."""
        return UNKNOWN

    def attribute(self, name: str) -> Value:
        return UNKNOWN

    def get_item(self, key: Value) -> Value:
        return UNKNOWN

    def iterate(self) -> Seq:
        return Seq([], SURELY, is_exact=False, is_complete=False)

    def copy(self) -> Emulated | None:
        """What stands for a copy of it, or for `list(...)` of it. None where its items do."""
        return None

    def enter(self) -> Value:
        """What `with` binds."""
        return UNKNOWN

    def divide(self, divisor: Value) -> Value:
        return UNKNOWN

    def note_change(self, key: Value) -> None:
        """The code sets or deletes the item with this key, or with `UNKNOWN` any of them."""

    def note_comparison(self, other: Value) -> None:
        """The code asks whether it equals `other`."""

    def note_search(self, container: Seq | Map) -> None:
        """The code looks for it among the items of a `Seq`, or takes it as the key of a `Map`."""

    def escape(self) -> None:
        """Notes that unknown code has got hold of it."""
