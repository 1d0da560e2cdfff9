"""Lists, tuples, sets and dicts."""

from __future__ import annotations

from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.joining import alternatives, distinct, either
from truedoc.evaluation.machine import Machine
from truedoc.evaluation.values import (
    ABSENT,
    SCALARS,
    UNKNOWN,
    Call,
    Class,
    Either,
    External,
    Function,
    Instance,
    Map,
    Sentinel,
    Seq,
    Value,
    common_table,
    force,
)


def note_reading(machine: Machine, value: Value) -> None:
    """The code looks at what a collection holds, so a registry must be filled now."""
    if isinstance(value, (Seq, Map)) and value.table and value.table.is_registry:
        machine.load_entries(value.table)


def iterate(machine: Machine, value: Value) -> Seq:
    """The items that a loop over the value sees. The result must not be changed."""
    note_reading(machine, value)
    if isinstance(value, Seq):
        return value
    if isinstance(value, Map):
        return machine.seq(value.entries, value)
    if isinstance(value, str):
        return machine.seq(value)
    if isinstance(value, Class) and value.members is not None:
        return machine.seq(value.members)
    if isinstance(value, Either):
        parts = [iterate(machine, option) for option in value.options if option is not None]
        items = [item for part in parts for item in part.items]
        joined = machine.seq(items if len(parts) == 1 else distinct(items), *parts)
        joined.is_exact &= len(parts) == 1
        return joined
    if isinstance(value, Emulated):
        return value.iterate()
    if isinstance(value, Instance) and value.cls and "typing.NamedTuple" in value.cls.foreign_bases():
        return machine.seq(value.attributes.values())
    machine.lose(value)
    return Seq([], machine.branch, is_exact=False, is_complete=False)


def extend(machine: Machine, target: Seq, more: Seq, position: int | None = None) -> None:
    """Adds the items of `more` at `position`, or else at the end."""
    machine.spend_on_items(len(more.items))
    position = len(target.items) if position is None else position
    target.items[position:position] = more.items
    target.is_exact &= more.is_exact and target.born == machine.branch
    target.table = common_table((target, more))
    target.is_complete &= more.is_complete


def update(machine: Machine, target: Map, more: Value) -> None:
    note_reading(machine, more)
    if not isinstance(more, Map):
        pairs = iterate(machine, more)
        more = Map({}, machine.branch, pairs.is_exact, pairs.is_complete)
        for pair in pairs.items:
            is_pair = isinstance(pair, Seq) and pair.is_exact and len(pair.items) == 2
            set_item(machine, more, *(pair.items if is_pair else (UNKNOWN, pair)))
    machine.spend_on_items(len(more.entries))
    for key, value in list(more.entries.items()):
        set_item(machine, target, key, value if more.is_exact else either([value, target.entries.get(key, value)]))
    target.is_exact &= more.is_exact
    target.table = common_table((target, more))
    target.is_complete &= more.is_complete


def _is_key(value: Value) -> bool:
    """Whether the value is known well enough to be a key of a `Map`."""
    if isinstance(value, External):
        return value.name.startswith("builtins.")
    is_member = isinstance(value, Instance) and "_value_" in value.attributes
    return is_member or isinstance(value, (*SCALARS, Class, Function, Sentinel))


def set_item(machine: Machine, owner: Value, key: Value, value: Value) -> None:
    if isinstance(owner, Map) and _is_key(key):
        owner.is_exact &= owner.born == machine.branch or key in owner.entries
        machine.store(owner.entries, owner.born, key, value)
    elif isinstance(owner, Emulated):
        owner.note_change(key)
    else:
        if isinstance(owner, (Seq, Map)):
            owner.blur()
        machine.lose(value)


def fill(machine: Machine, owner: Map, key: Value) -> None:
    """Gives a `defaultdict` the entry that it lacks."""
    for each in alternatives(key):
        if owner.factory and not (_is_key(each) and each in owner.entries):
            set_item(machine, owner, each, owner.factory())


def get_item(machine: Machine, owner: Value, key: Value, default: Value = UNKNOWN) -> Value:
    if isinstance(owner, Emulated):
        return owner.get_item(key)
    if isinstance(owner, Instance) and owner.native and (item := owner.native.get_item(key)) is not ABSENT:
        return item
    if isinstance(owner, Map):
        note_reading(machine, owner)
        if isinstance(key, Emulated):
            key.note_search(owner)
        found = [owner.entries[key]] if _is_key(key) and key in owner.entries else []
        if not _is_key(key):
            found = [*owner.entries.values(), default]
            machine.spend_on_items(sum(len(alternatives(each)) for each in found))
        elif not found or not owner.is_exact:
            found.append(default)
        return either(found if owner.is_complete else [*found, UNKNOWN])
    if isinstance(owner, str) or (isinstance(owner, Seq) and owner.is_exact):
        items = owner if isinstance(owner, str) else owner.items
        if isinstance(key, int) and -len(items) <= key < len(items):
            return items[key]
        if isinstance(key, slice) and key.stop is not UNKNOWN:
            if isinstance(owner, Seq):
                return machine.seq(items[key], is_tuple=owner.is_tuple)
            machine.spend_on_text(len(owner))
            return owner[key]
    if isinstance(owner, Seq):
        if isinstance(key, slice):
            return Seq(list(owner.items), machine.branch, is_exact=False, is_complete=owner.is_complete)
        machine.spend_on_items(len(owner.items))
        return either([*owner.items, UNKNOWN])
    # A generic class with its type arguments is still that class.
    return owner if isinstance(owner, Class) and owner.members is None else machine.lose(owner)


def seq_method(machine: Machine, owner: Seq, name: str, call: Call) -> Value:
    first = call.get("", 0)
    if name in ("append", "add"):
        extend(machine, owner, machine.seq([first]))
    elif name in ("extend", "update"):
        extend(machine, owner, iterate(machine, first))
    elif name == "insert":
        extend(machine, owner, machine.seq([call.get("", 1)]), first if isinstance(first, int) else None)
        owner.is_exact &= isinstance(first, int)
    elif name == "copy":
        return machine.seq(owner.items, owner)
    elif name == "pop":
        if owner.is_exact and owner.born == machine.branch and owner.items and first in (None, 0, -1):
            return owner.items.pop(-1 if first is None else first)
        owner.is_exact = False
        return either([*owner.items, UNKNOWN])
    elif name in ("remove", "discard", "clear", "sort", "reverse"):
        _rearrange(machine, owner, name, call)
    elif name not in ("index", "count"):
        return machine.lose(owner, *call.values)
    return UNKNOWN


def _rearrange(machine: Machine, owner: Seq, name: str, call: Call) -> None:
    """Sort a list of strings or take one out of it. After any other such change, its items are uncertain."""
    machine.spend_on_items(len(owner.items))
    is_sure = owner.is_exact and owner.born == machine.branch and all(isinstance(each, str) for each in owner.items)
    if is_sure and name == "sort" and not call.values:
        owner.items.sort()
    # A set is kept as a list, with any repeats, so only an item that is there once is surely gone.
    elif is_sure and name in ("remove", "discard") and owner.items.count(call.get("", 0)) == 1:
        owner.items.remove(call.get("", 0))
    else:
        owner.is_exact = False


def map_method(machine: Machine, owner: Map, name: str, call: Call) -> Value:
    key = call.get("", 0)
    if name in ("keys", "values", "items", "copy"):
        note_reading(machine, owner)
    if name in ("keys", "values"):
        return machine.seq(owner.entries if name == "keys" else map(force, list(owner.entries.values())), owner)
    if name == "items":
        pairs = [(each, force(value)) for each, value in list(owner.entries.items())]
        return machine.seq([machine.seq(pair, is_tuple=True) for pair in pairs], owner)
    if name == "copy":
        return Map(dict(owner.entries), machine.branch, owner.is_exact, owner.is_complete, owner.table)
    if name == "update":
        for more in (*call.args, Map(call.keywords, machine.branch, not call.is_partial, not call.is_partial)):
            update(machine, owner, more)
        return None
    if name not in ("get", "pop", "setdefault"):
        return machine.lose(owner, *call.values)
    found = either([get_item(machine, owner, each, call.get("", 1)) for each in alternatives(key)])
    if name == "setdefault":
        set_item(machine, owner, key, found)
    elif name == "pop" and _is_key(key) and owner.born == machine.branch:
        owner.entries.pop(key, None)
    elif name == "pop":
        owner.is_exact = False
    return found
