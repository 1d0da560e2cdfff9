"""Lookups, types and calls in a small package, each against what running it shows."""

import ast
import subprocess
import sys

import pytest

from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.python.binding import Arguments
from truedoc.python.callables import signatures
from truedoc.python.calls import check_call
from truedoc.python.deprecations import deprecations
from truedoc.python.inference import awaited, call_result, member, resolve, value_of
from truedoc.python.marks import is_marked_private
from truedoc.python.protocols import entered, iterated
from truedoc.python.survey import homes_of
from truedoc.python.symbols import full_name
from truedoc.python.type_hints import literal_values

from support.projects import open_project

FILES = {
    "shop/__init__.py": "from .a import *\nfrom .calls import *\nfrom .cart import cart\nfrom .types import *\n",
    "shop/a.py": "from .b import *\nfrom_a = 1\n_hidden = 1\n",
    "shop/b.py": "from .a import *\n__all__ = ['from_b']\nfrom_b = unlisted = 1\n",
    "shop/tools.py": "class Till: ...\ndef equip(cls):\n    for n in 'ab': setattr(cls, n, 1)\nequip(Till)\n",
    "shop/cart.py": "def cart(): ...\nclass Cart: ...\n",
    "shop/types.py": """
import abc, contextlib, enum, warnings
from typing import Iterator, Literal, Optional, Self
Size = Literal["small", "large"]
class Line:
    __slots__ = ("sku",)
class Order:
    def __init__(self, line: Optional["Line"] = None, old=None):
        if old is not None:
            warnings.warn(f"old is deprecated, {old}", DeprecationWarning)
        self.line = line
        self.spare = Line()
    def __enter__(self) -> Self: return self
    @property
    def first(self) -> Line: ...
    def lines(self) -> Iterator[Line]: ...
    async def fetch(self) -> "Line | None": ...
    @contextlib.contextmanager
    def editing(self) -> Iterator[Line]: yield
    def other(self) -> Line:
        cls = Line
        return cls()
    def legacy(self):
        "Old.\\n\\n:meta private:"
        warnings.warn("legacy() is deprecated", FutureWarning)
class Rush(Order):
    courier = None
class Loose:
    def __init__(self, **options):
        for name, value in options.items():
            setattr(self, name, value)
class Payment(abc.ABC):
    @abc.abstractmethod
    def pay(self): ...
class Coin(enum.Enum):
    PENNY = 1
class Failure(ValueError): ...
def order() -> Order: ...
def payment() -> Payment: ...
default = Rush()
""",
    "shop/calls.py": """
import dataclasses, functools, typing
import attrs, pydantic
def _logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)
    return wrapper
def _supplied(function):
    def wrapper(*args, **kwargs):
        return function(0, *args, **kwargs)
    return wrapper
@_logged
def logged(a, /, b=1, *, c=2): ...
@_supplied
def supplied(a, b): ...
def passes(x, **kwargs):
    kwargs.pop("loud", None)
    return logged(x, **kwargs)
def sometimes(x, **kwargs):
    if x is None:
        return logged(x, **kwargs)
class Base:
    def __init__(self, name, size=1): ...
    @classmethod
    def make(cls, **kwargs): return cls("x", **kwargs)
    @staticmethod
    def count(a): ...
class Child(Base):
    def __init__(self, *args, colour=None, **kwargs):
        super().__init__(*args, **kwargs)
@dataclasses.dataclass
class Data:
    a: int
    kinds: typing.ClassVar[int] = 0
    b: list = dataclasses.field(default_factory=list)
    c: int = dataclasses.field(default=0, init=False)
@dataclasses.dataclass(kw_only=True)
class More(Data):
    d: int
@dataclasses.dataclass
class Guarded:
    level: int = 0
@dataclasses.dataclass
class Again(Guarded):
    level: int
    size: int
    @property
    def size(self): return 1
    @size.setter
    def size(self, value): ...
@attrs.define
class Attrs:
    _secret: int
    shown: int = attrs.field()
    @shown.default
    def _shown(self): return 1
class Model(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(extra="forbid")
    a: int = pydantic.Field(..., alias="A")
    b: typing.Annotated[int, pydantic.Field(default=1)]
class Pair(typing.NamedTuple):
    a: int
    b: int = 0
""",
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("shop")


@pytest.fixture(scope="module")
def project(root):
    return open_project(root, FILES)


NAMES = {
    Found: "from_a from_b cart.Cart Line.sku Rush.spare Coin.PENNY.value "
    "Failure.args Model.model_dump Pair._asdict default.courier",
    Missing: "_hidden unlisted cart.Basket Order.courier Order.__len__ Coin.POUND "
    "Failure.code Model.c Pair.c default.line.price",
    Unknown: "tools.Till.a Loose.anything Attrs.__attrs_attrs__ Order.first.sku",
}


@pytest.mark.parametrize(("name", "kind"), [(name, kind) for kind, names in NAMES.items() for name in names.split()])
def test_lookups(project, name, kind):
    assert type(resolve(project, f"shop.{name}")) is kind


def symbol(project, name):
    return resolve(project, f"shop.{name}").value


CALLS = """
logged(1, 2, c=3); logged(a=1); logged(1, 2, 3); logged(1, 2, b=2); logged()
passes(1, b=2, loud=1); passes(1, quiet=1)
Child('x', size=2, colour=1); Child(name='x'); Child('x', shade=1); Child.make(colour=1); Base.make(colour=1)
Base.count(1); Base.count(1, 2)
Data(1, []); Data(1, c=1); Data(1, kinds=1); More(1, d=1); More(1, [], 1); More(1)
Attrs(secret=1); Attrs(_secret=1); Attrs(1, 2)
Model(A=1); Model(a=1); Model(); Model(1); Model(A=1, c=1)
Again(); Again(size=1); Again(width=1)
Pair(1); Pair(1, c=1)
"""
RUNNER = """
import sys
from shop import *
for call in sys.argv[1:]:
    try:
        eval(call)
        print(True)
    except (TypeError, ValueError):
        print(False)
"""


def test_calls_bind_as_they_do_when_run(project, root):
    calls = [statement.value for statement in ast.parse(CALLS).body]
    ran = subprocess.run(
        [sys.executable, "-Bc", RUNNER, *map(ast.unparse, calls)], cwd=root, capture_output=True, check=True
    )
    ours = {}
    for call in calls:
        arguments = Arguments(len(call.args), tuple(keyword.arg for keyword in call.keywords))
        bound = check_call(project, symbol(project, ast.unparse(call.func)), arguments)
        ours[ast.unparse(call)] = str(not bound.value.mismatches)
    assert ours == dict(zip(ours, ran.stdout.decode().split(), strict=True))


def test_what_cannot_be_followed_takes_anything(project):
    assert isinstance(signatures(project, symbol(project, "supplied")), Unknown)
    assert signatures(project, symbol(project, "sometimes")).value[0].takes("var-keyword")


def test_types_flow(project):
    rush = call_result(project, symbol(project, "Rush"))

    def result(name):
        return call_result(project, member(project, rush, name).value)

    lines = [
        *(value_of(project, member(project, rush, name).value) for name in ("line", "spare", "first")),
        iterated(project, result("lines")),
        awaited(project, result("fetch")),
        entered(project, result("editing")),
        result("other"),
    ]
    assert {full_name(each) for each in lines} == {"shop.types.Line"}
    assert entered(project, rush) == rush


def test_an_annotated_value_may_be_of_a_subclass(project):
    order, payment = (call_result(project, symbol(project, name)) for name in ("order", "payment"))
    assert isinstance(member(project, order, "courier"), Unknown)
    assert isinstance(member(project, order, "driver"), Missing)
    assert isinstance(member(project, payment, "card"), Unknown)


def test_marks_and_literals(project):
    assert [(each.parameter, each.message) for each in deprecations(project, symbol(project, "Order"))] == [
        ("old", "old is deprecated, …")
    ]
    legacy = symbol(project, "Rush.legacy")
    assert [each.parameter for each in deprecations(project, legacy)] == [""]
    assert is_marked_private(project, legacy)
    assert literal_values(project, legacy.module, "Optional[Size]") == ("small", "large", None)
    assert literal_values(project, legacy.module, "Size | str") is None
    assert [name for name, _ in homes_of(project, "Order")] == ["shop.Order"]
