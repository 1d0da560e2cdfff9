"""Named tuples that have no class in the code, such as those of `collections.namedtuple`."""

from __future__ import annotations

from dataclasses import dataclass

from truedoc.evaluation import containers
from truedoc.evaluation.certainties import strings
from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.machine import Machine
from truedoc.evaluation.values import UNKNOWN, Builtin, Call, Map, Seq, Value, force


@dataclass(eq=False, slots=True)
class Row(Emulated):
    machine: Machine
    items: dict[str, Value]
    _is_escaping: bool = False

    def attribute(self, name: str) -> Value:
        if name == "_asdict":
            return Builtin(lambda call: Map(dict(self.items), self.machine.branch))
        return force(self.items.get(name, UNKNOWN))

    def get_item(self, key: Value) -> Value:
        return containers.get_item(self.machine, self.iterate(), key)

    def iterate(self) -> Seq:
        return self.machine.seq(map(force, self.items.values()), is_tuple=True)

    def escape(self) -> None:
        # A row may hold a list that holds the row.
        if not self._is_escaping:
            self._is_escaping = True
            self.machine.lose(*self.items.values())
            self._is_escaping = False


def named_tuple(machine: Machine, call: Call) -> Value:
    """Stands in for `collections.namedtuple`."""
    written = call.get("field_names", 1)
    names = written.replace(",", " ").split() if isinstance(written, str) else strings(written)
    given = containers.iterate(machine, call.get("defaults") or machine.seq([]))
    if names is None or not given.is_exact:
        return UNKNOWN
    defaults = dict(zip(reversed(names), reversed(given.items), strict=False))

    def make(later: Call) -> Row:
        items = {name: later.get(name, index, defaults.get(name, UNKNOWN)) for index, name in enumerate(names)}
        return Row(machine, items)

    return Builtin(make)
