"""Real calls are the oracle: a value that a function accepts is never said to be rejected."""

import importlib.util
import inspect
import sys

import pytest

from truedoc.python.admission import rules_out
from truedoc.python.inference import resolve
from truedoc.python.vetting.rejections import rejection
from truedoc.syntax.python.trees import parse_expression

from support.projects import open_project

CHECKS = """
import contextlib, enum, functools
from dataclasses import InitVar, dataclass
from typing import Literal, get_args

SPEEDS = ("slow", "fast")
RATES = {"slow": 1, **{"fast": 2}}
GROWN = {"slow": 1}
GROWN["Fast"] = 2
FILLED = {"slow": 1}
SHARED = ["slow"]
CACHE = {"slow": 1}
Named = Literal["slow", "fast"]
LIMIT = 10

def _fill(table): table["fast"] = 2
_fill(FILLED)
_alias = SHARED
_alias.append("fast")

class _Speed(enum.Enum):
    SLOW = "slow"
    _FAST = "fast"

    @classmethod
    def list(cls): return ["slow"]

class _Text(enum.StrEnum):
    SLOW = enum.auto()

class _Bits(enum.IntFlag):
    ONE = 1

def _forgiving(function):
    @functools.wraps(function)
    def wrapper(value):
        return function("slow")
    return wrapper

def caught_member(value):
    if value not in SPEEDS: raise ValueError
def caught_lowered(value):
    value = value.lower()
    assert value in SPEEDS
def caught_table(value): return RATES[value]
def caught_get(value):
    if (rate := RATES.get(value)) is None: raise ValueError
    return rate
def caught_enum(value): return _Speed(value)
def caught_name(value): return _Speed[value.upper()]
def caught_text(value):
    if value != _Text.SLOW: raise ValueError
def caught_values(value):
    if value not in [each.value for each in _Speed]: raise ValueError
def caught_alias(value):
    if value not in get_args(Named): raise ValueError
def caught_returns(value):
    if value == "slow": return 1
    if value.startswith("F"): return 2
    raise ValueError
def caught_match(value):
    match value:
        case "slow" | 1: return 1
        case list(): return 2
    raise ValueError
def caught_range(value):
    if value < 0 or value > LIMIT: raise ValueError
def caught_type(value):
    if not isinstance(value, (int, list)): raise TypeError
def caught_items(value):
    for each in value:
        if each not in SPEEDS: raise ValueError
def caught_again(value):
    try:
        return RATES[value]
    except KeyError:
        raise ValueError from None
def caught_below(value): return caught_member(value=value)
def caught_local(value):
    rates = {"slow": 1}
    return rates[value]
def local_grown(value):
    rates = {"slow": 1}
    rates.update(fast=2)
    return rates[value]
def gathered(*values, value): assert values not in SPEEDS
def caught_grown(value): return GROWN[value]

@dataclass
class caught_field:
    value: InitVar[str]
    def __post_init__(self, value): caught_member(value)

class caught_setter:
    def __init__(self, value): self.speed = value
    @property
    def speed(self): return self._speed
    @speed.setter
    def speed(self, speed): self._speed = RATES[speed]

def early_return(value, lenient=True):
    if lenient: return
    caught_member(value)
def mended(value):
    if value not in SPEEDS: value = "slow"
    return RATES[value]
def mended_unseen(value, lenient=True):
    if lenient: value = "slow"
    return RATES[value]
def suppressed(value):
    with contextlib.suppress(KeyError): return RATES[value]
def handled(value):
    try: caught_member(value)
    except ValueError: pass
def finally_returns(value):
    try: caught_member(value)
    finally: return
def short_circuit(value, lenient=True): return lenient or RATES[value]
def deferred(value): return lambda: RATES[value]
def filled(value): return FILLED[value]
def shared(value): assert value in SHARED
def listed(value): assert value in _Speed.list()
def flags(value): return _Bits(value)
def shadowed(value, SPEEDS=("Fast", "other")): assert value in SPEEDS
def substring(value): assert value in "slow or fast"
def cached(value):
    if value not in CACHE: CACHE[value] = 0
    return CACHE[value]
def _steps(value):
    caught_member(value)
    yield
def unstarted(value): return _steps(value)
def emptied(value):
    value.clear()
    for each in value: caught_member(each)
def broken_off(value):
    for each in value:
        if each == "slow": break
        caught_member(each)
def closure(value):
    def mend():
        nonlocal value
        value = "slow"
    mend()
    caught_member(value)
@_forgiving
def decorated(value): caught_member(value)
def endless(value, again=False):
    return again and endless(value)

class mended_by_method:
    def __init__(self, value):
        self.speed = value
        self.mend()
        caught_member(self.speed)
    def mend(self): self.speed = "slow"

class _Strict:
    def __init__(self, value): self.check(value)
    def check(self, value): caught_member(value)

class overriding(_Strict):
    def check(self, value): ...

class widened(_Strict):
    def __init__(self, **options):
        options["value"] = "slow"
        super().__init__(**options)
"""
VALUES = ["slow", "fast", "Fast", "other", 0, 1, 11, -1, 0.5, True, ["slow"], ["slow", "other"], ("slow",)]


@pytest.fixture(scope="module")
def checks(tmp_path_factory):
    root = tmp_path_factory.mktemp("vetting")
    project = open_project(root, {"shop/__init__.py": CHECKS})
    spec = importlib.util.spec_from_file_location("vetted_shop", root / "shop/__init__.py")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    yield project, module
    del sys.modules[spec.name]


def is_final(found):
    """A table that is filled in ways that can't be followed says so, and then needs a witness."""
    return found is not None and all(each.additions.is_complete for each in found.tables)


def accepts(callee, value):
    try:
        callee(value=list(value) if isinstance(value, list) else value)
    except (AssertionError, AttributeError, KeyError, TypeError, ValueError):
        return False
    return True


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_only_what_really_raises_is_rejected(checks):
    project, module = checks
    callees = {
        name: each
        for name, each in vars(module).items()
        if name[0].islower() and callable(each) and inspect.getmodule(each) is module
    }
    assert len(callees) > 35
    wrong, unseen = [], []
    for name, callee in callees.items():
        symbol = resolve(project, f"shop.{name}").value
        refused = [value for value in VALUES if is_final(rejection(project, symbol, "value", value))]
        wrong += [(name, value) for value in refused if accepts(callee, value)]
        unseen += [name] if name.startswith("caught_") and not refused else []
    assert (wrong, unseen) == ([], [])


TYPES = """
import typing as t
from collections.abc import Sequence
from pydantic import BaseModel
from elsewhere import Thing
class Cart: ...
class Order(BaseModel): ...
class Options(t.TypedDict): ...
class Sized(t.Protocol): ...
class Derived(Thing): ...
Count = int | None
T = t.TypeVar("T")
"""


@pytest.mark.parametrize(
    ("annotation", "admitted", "excluded"),
    [
        ("list[int] | None", [list, type(None)], [str, tuple]),
        ("Sequence[int]", [str, tuple, list], [dict, int]),
        ("t.Optional['float']", [float, int, bool], [str]),
        ("t.Literal['a', 1]", [str, int], [float]),
        ("Count", [int], [str]),
        ("Cart", [], [str, dict]),
        ("Order", [], [str, dict]),
        ("Options", [dict], [list]),
        *((each, [str, list], []) for each in ("Sized", "Derived", "Thing", "T", "t.Any", "object")),
    ],
)
def test_what_an_annotation_rules_out(tmp_path, annotation, admitted, excluded):
    project = open_project(tmp_path, {"shop/__init__.py": TYPES})
    module = resolve(project, "shop").value
    found = [
        each for each in (*admitted, *excluded) if rules_out(project, module, None, parse_expression(annotation), each)
    ]
    assert found == excluded
