"""Stand-ins for the built-in and standard functions that work on collections, classes and functions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from truedoc.evaluation import containers, importing, operators, reflection, signatures
from truedoc.evaluation.certainties import plain, truth
from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.joining import alternatives, either
from truedoc.evaluation.machine import Machine, PathEnds
from truedoc.evaluation.rows import named_tuple
from truedoc.evaluation.values import UNKNOWN, Builtin, Call, Class, Either, Function, Instance, Map, Record, Seq, Value

StandIn = Callable[[Machine, Call], Value]

_MAX_RANGE = 200
_MAX_COPIED_DEPTH = 8


@dataclass(frozen=True, slots=True)
class LongRange(Emulated):
    """A `range` with too many numbers to list."""

    numbers: range


def record(kind: str) -> StandIn:
    """A stand-in that only remembers its call, as a `Record` of this kind."""
    return lambda machine, call: Record(kind, call)


def harmless(machine: Machine, call: Call) -> Value:
    """Stands in for a function that changes none of its arguments."""
    return UNKNOWN


def keeps_function(machine: Machine, call: Call) -> Value:
    """A decorator, used with or without arguments, that leaves a function's parameters and effects as they are."""
    if len(call.args) == 1 and isinstance(call.args[0], (Function, Class)):
        return call.args[0]
    return Builtin(lambda inner: inner.get("", 0))


def _cached(machine: Machine, call: Call) -> Value:
    def decorate(inner: Call) -> Value:
        if isinstance(function := inner.get("", 0), Function):
            function.results = {}
        return function

    return decorate(call) if isinstance(call.get("", 0), (Function, Class)) else Builtin(decorate)


def _exit(machine: Machine, call: Call) -> Value:
    raise PathEnds


def _collect(machine: Machine, call: Call, *, is_tuple: bool = False) -> Value:
    source = call.get("", 0, machine.seq([]))
    if isinstance(source, Emulated) and (copied := source.copy()):
        return copied
    items = containers.iterate(machine, source)
    return machine.seq(items.items, items, is_tuple=is_tuple)


def _sorted(machine: Machine, call: Call) -> Value:
    source = containers.iterate(machine, call.get("", 0))
    result, key = machine.seq(source.items, source), call.get("key")
    keys = [plain(item if key is None else machine.call(key, call.given(item))) for item in source.items]
    reverse = truth(call.get("reverse"))
    are_comparable = any(all(isinstance(each, kind) for each in keys) for kind in (str, int))
    if reverse is not None and are_comparable:
        order = sorted(range(len(keys)), key=keys.__getitem__, reverse=reverse)
        result.items = [result.items[index] for index in order]
    else:
        result.is_exact = False
    return result


def _reversed(machine: Machine, call: Call) -> Value:
    source = containers.iterate(machine, call.get("", 0))
    return machine.seq(reversed(source.items), source)


def _enumerate(machine: Machine, call: Call) -> Value:
    source, start = containers.iterate(machine, call.get("", 0)), call.get("start", 1, 0)
    is_counted = source.is_exact and isinstance(start, int)
    pairs = [(start + index if is_counted else UNKNOWN, item) for index, item in enumerate(source.items)]
    return machine.seq([machine.seq(pair, is_tuple=True) for pair in pairs], source)


def _zip(machine: Machine, call: Call) -> Value:
    sources = [containers.iterate(machine, each) for each in call.args]
    if call.is_partial or not all(each.is_exact for each in sources):
        return machine.escape(call.args, "it is passed to `zip`")
    rows = zip(*(each.items for each in sources), strict=False)
    return machine.seq([machine.seq(row, is_tuple=True) for row in rows])


def _map(machine: Machine, call: Call) -> Value:
    source = containers.iterate(machine, call.get("", 1))
    if len(call.args) != 2 or not source.is_exact:
        return machine.escape(call.args, "it is passed to `map`")
    return machine.seq([machine.call(call.args[0], call.given(item)) for item in list(source.items)])


def _filter(machine: Machine, call: Call) -> Value:
    test, source = call.get("", 0), containers.iterate(machine, call.get("", 1))
    kept = machine.seq([], source)
    for item in list(source.items):
        is_wanted = truth(item if test is None else machine.call(test, call.given(item)))
        if is_wanted is not False:
            kept.items.append(item)
            kept.is_exact &= bool(is_wanted)
    return kept


def _any_is(deciding: bool, machine: Machine, call: Call) -> Value:
    """Stands in for `any`, which one true item decides, and for `all`, which a false one does."""
    source = call.get("", 0)
    if not isinstance(source, Seq):
        return UNKNOWN
    truths = {truth(item) for item in source.items}
    if deciding in truths:
        return deciding if source.is_exact else UNKNOWN
    return not deciding if source.is_complete and None not in truths else UNKNOWN


def _chain(machine: Machine, parts: Seq) -> Value:
    sources = [containers.iterate(machine, each) for each in parts.items]
    return machine.seq([item for source in sources for item in source.items], parts, *sources)


def _chain_from_iterable(machine: Machine, call: Call) -> Value:
    return _chain(machine, containers.iterate(machine, call.get("", 0)))


def _sum(machine: Machine, call: Call) -> Value:
    """Stands in for `sum`, but only of lists, as in `sum(extras.values(), [])`."""
    start = call.get("start", 1)
    if not isinstance(start, Seq):
        return UNKNOWN
    parts = containers.iterate(machine, call.get("", 0))
    return _chain(machine, machine.seq([start, *parts.items], parts))


def _bool(machine: Machine, call: Call) -> Value:
    holds = truth(call.get("", 0))
    return UNKNOWN if holds is None else holds


def _dict(machine: Machine, call: Call) -> Value:
    result = Map({}, machine.branch)
    containers.map_method(machine, result, "update", call)
    return result


def _default_dict(machine: Machine, call: Call) -> Value:
    factory = call.get("", 0)
    result: Map = _dict(machine, call._replace(args=call.args[1:]))
    result.factory = None if factory is None else partial(machine.call, factory, call.given())
    return result


def _range(machine: Machine, call: Call) -> Value:
    if not 1 <= len(call.args) <= 3 or not all(isinstance(each, int) for each in call.args) or call.get("", 2) == 0:
        return UNKNOWN
    numbers = range(*call.args)
    return LongRange(numbers) if numbers[_MAX_RANGE:] else machine.seq(numbers)


def _length(machine: Machine, call: Call) -> Value:
    value = call.get("", 0)
    items = containers.iterate(machine, value) if isinstance(value, (Seq, Map, str, Emulated)) else None
    return len(items.items) if items and items.is_exact else UNKNOWN


def _partial(machine: Machine, call: Call) -> Value:
    def run(later: Call) -> Value:
        args, keywords = call.args[1:] + later.args, call.keywords | later.keywords
        joined = later._replace(args=args, keywords=keywords, is_partial=call.is_partial or later.is_partial)
        return machine.call(call.get("", 0), joined)

    return Builtin(run)


def _wrap(wrapper: Value, wrapped: Value) -> Value:
    if isinstance(wrapper, Function):
        wrapper.attributes["__wrapped__"] = wrapped
        if isinstance(wrapped, Function):
            wrapper.attributes |= {name: value for name, value in wrapped.attributes.items() if name != "__wrapped__"}
            wrapper.unknown_decorator = wrapper.unknown_decorator or wrapped.unknown_decorator
        else:
            wrapper.attributes["__name__"] = UNKNOWN
            wrapper.unknown_decorator = "it wraps something that can't be followed"
    return wrapper


def _dataclass(machine: Machine, call: Call) -> Value:
    if not call.args:
        return Builtin(partial(_dataclass, machine))
    if isinstance(cls := call.args[0], Class):
        cls.is_dataclass = True
    return cls


def _to_text(machine: Machine, call: Call) -> Value:
    return either([operators.to_text(each) for each in alternatives(call.get("", 0, ""))])


def _copy(machine: Machine, call: Call) -> Value:
    value = call.get("", 0)
    if isinstance(value, Emulated) and (copied := value.copy()):
        return copied
    if isinstance(value, (Seq, Map)):
        return machine.call(machine.attribute(value, "copy"), call.given())
    return machine.escape([value], "it is copied")


def _deep_copy(machine: Machine, call: Call) -> Value:
    def duplicate(value: Value, depth: int) -> Value:
        machine.spend()
        if depth > _MAX_COPIED_DEPTH:
            return UNKNOWN
        if isinstance(value, Seq):
            return machine.seq([duplicate(each, depth + 1) for each in value.items], value, is_tuple=value.is_tuple)
        if isinstance(value, Map):
            entries = {key: duplicate(each, depth + 1) for key, each in value.entries.items()}
            return Map(entries, machine.branch, value.is_exact, value.is_complete)
        return either([duplicate(each, depth + 1) for each in value.options]) if isinstance(value, Either) else value

    value = call.get("", 0)
    return duplicate(value, 0) if isinstance(value, (Seq, Map)) else _copy(machine, call)


STAND_INS: dict[str, StandIn] = {
    **importing.STAND_INS,
    **reflection.STAND_INS,
    **signatures.STAND_INS,
    **dict.fromkeys(("builtins.exit", "builtins.quit", "sys.exit", "os._exit"), _exit),
    **dict.fromkeys(("builtins.list", "builtins.set", "builtins.iter"), _collect),
    **dict.fromkeys(("builtins.tuple", "builtins.frozenset"), partial(_collect, is_tuple=True)),
    **dict.fromkeys(("builtins.dict", "collections.OrderedDict"), _dict),
    **dict.fromkeys(("builtins.print", "builtins.repr", "builtins.id", "inspect.getdoc"), harmless),
    **dict.fromkeys(("builtins.min", "builtins.max", "asyncio.run", "builtins.SystemExit"), harmless),
    **dict.fromkeys(("functools.cache", "functools.lru_cache"), _cached),
    **dict.fromkeys(("typing.final", "typing.override"), keeps_function),
    **dict.fromkeys(("abc.abstractmethod", "typing.no_type_check", "enum.unique"), keeps_function),
    "builtins.sorted": _sorted,
    "builtins.reversed": _reversed,
    "builtins.enumerate": _enumerate,
    "builtins.zip": _zip,
    "builtins.map": _map,
    "builtins.range": _range,
    "builtins.len": _length,
    "builtins.sum": _sum,
    "builtins.bool": _bool,
    "builtins.str": _to_text,
    "builtins.any": partial(_any_is, True),
    "builtins.all": partial(_any_is, False),
    "builtins.filter": _filter,
    "collections.defaultdict": _default_dict,
    "collections.namedtuple": named_tuple,
    "types.MappingProxyType": lambda machine, call: call.get("mapping", 0),
    "types.SimpleNamespace": lambda machine, call: Instance(None, machine.branch, dict(call.keywords)),
    "copy.copy": _copy,
    "copy.deepcopy": _deep_copy,
    "dataclasses.dataclass": _dataclass,
    "dataclasses.field": record("dataclasses.field"),
    "functools.partial": _partial,
    "functools.update_wrapper": lambda machine, call: _wrap(call.get("wrapper", 0), call.get("wrapped", 1)),
    "functools.wraps": lambda machine, call: Builtin(lambda inner: _wrap(inner.get("", 0), call.get("wrapped", 0))),
    "itertools.chain": lambda machine, call: _chain(machine, machine.seq(call.args)),
    "itertools.chain.from_iterable": _chain_from_iterable,
    "typing.cast": lambda machine, call: call.get("val", 1),
}
