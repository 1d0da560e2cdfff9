"""The types inferred for an example's expressions, against the values that running them gives."""

import ast
import asyncio
import sys
import sysconfig

import pytest

from truedoc.evidence.lookup import Found, Missing
from truedoc.examples.page import example_uses
from truedoc.markup.documents import documents
from truedoc.python.generics import members_of
from truedoc.python.symbols import Builtin, Instance, full_name

from support.projects import open_project

STOCK = """
import functools
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, Optional, Self, TypedDict, TypeVar, Union, overload

T = TypeVar("T")
K = TypeVar("K")
Pairs = list[tuple[K, T]]

class Item:
    def price(self) -> int: return 3
    def renamed(self) -> Self: return self
    @classmethod
    def blank(cls) -> Self: return cls()

class Gift(Item):
    def wrap(self): return "paper"

class Coupon:
    code: str = "TEA"

class Box(Generic[T]):
    def __init__(self, item: T): self.item = item
    def get(self) -> T: return self.item
    def all(self) -> list[T]: return [self.item]
    def labelled(self, label: K) -> Pairs[K, T]: return [(label, self.item)]
    def __iter__(self) -> Iterator[T]: yield self.item

class GiftBox(Box[Gift]): pass
class Shelf(list[Item]): pass

@dataclass
class Tag(Generic[T]):
    on: T

class Line(NamedTuple):
    item: Item
    count: int

class Receipt(TypedDict):
    items: list[Item]
    coupon: Coupon

class Cart:
    def __init__(self): self.coupon = Coupon()
    def items(self) -> list[Item]: return [Item(), Gift()]
    def by_sku(self) -> Mapping[str, Item]: return {"tea": Item()}
    def pair(self) -> tuple[Item, Coupon]: return Item(), Coupon()
    def some(self) -> Sequence[Item]: return (Item(),)
    def find(self) -> Optional[Item]: return Item()
    def either(self) -> Union[Item, Coupon]: return Coupon()
    def line(self) -> Line: return Line(Item(), 1)
    def receipt(self) -> Receipt: return {"items": [Item()], "coupon": Coupon()}
    def maker(self) -> Callable[..., Item]: return Gift
    def kind(self) -> type[Item]: return Gift
    def clear(self): self.cleared = True
    def spare(self):
        gift = Gift()
        return gift
    @functools.cached_property
    def best(self) -> Item: return Item()
    @property
    def size(self): return len(self.items())
    async def fetch(self) -> Item: return Item()
    def later(self) -> Awaitable[Item]: return self.fetch()
    async def stream(self) -> AsyncIterator[Item]: yield Item()
    @contextmanager
    def editing(self): yield Coupon()
    @asynccontextmanager
    async def locked(self) -> AsyncIterator[Self]: yield self

def first(items: Sequence[T]) -> T: return items[0]
def make(cls: type[T]) -> T: return cls()
def lookup(table: Mapping[K, T], key: K) -> T: return table[key]

@overload
def load(what: str) -> Item: ...
@overload
def load(what: list[str]) -> list[Item]: ...
@overload
def load(what: Coupon) -> Coupon: ...
@overload
def load(what: int, raw: Literal[True]) -> bytes: ...
def load(what, raw=False):
    return b"" if raw else what if isinstance(what, Coupon) else Item() if isinstance(what, str) else [Item()]
"""

OF_THE_FIXTURE = """
import asyncio, copy
from typing import cast
from real_stock import *
cart = Cart()
see(cart.items()); see(cart.items()[0]); see(cart.items()[:1]); see(cart.items().pop()); see(cart.items()[-1].price())
see(cart.by_sku()["tea"]); see(cart.by_sku().get("tea")); see(cart.by_sku().get("rum", Coupon()))
for sku, item in cart.by_sku().items(): see(sku); see(item)
for index, (a, b) in enumerate(zip(cart.items(), cart.by_sku())): see(index); see(a); see(b)
see(sorted(cart.by_sku())[0]); see(list(cart.by_sku().values())[0]); see(next(iter(cart.some())))
see([each.price() for each in cart.items()][0]); see({k: v for k, v in cart.by_sku().items()}["tea"])
item, coupon = cart.pair()
head, *rest = cart.items()
see(item); see(coupon); see(coupon.code.lower().split()); see(head); see(rest[0]); see(cart.pair()[1])
see(cart.find()); see(cart.find() or Item()); see(cart.either()); see(cart.either().code); see((cart.items() or [])[0])
see(cart.line()[0]); see(cart.line().count); see(cart.receipt()["items"][0]); see(cart.receipt().get("coupon"))
see(cart.receipt().items()); see(cart.maker()()); see(cart.kind()()); see(cart.kind().blank())
see(cart.clear()); see(cart.spare()); see(cart.spare().wrap()); see(cart.best); see(cart.size); see(cart.coupon)
see(Box(Gift()).get()); see(Box[Item](Item()).all()[0]); see(Box(Coupon()).item); see(GiftBox(Gift()).get())
see(Box(Item()).labelled("tea")[0][0]); see(Box(Item()).labelled("tea")[0][1]); see(Tag(Coupon()).on)
see(list(Box(Gift()))[0]); see(Shelf([Item()])[0]); see(Shelf([Item()]).pop()); see(Gift().renamed()); see(Gift.blank())
see(first(cart.items())); see(first("tea")); see(make(Coupon)); see(lookup(cart.by_sku(), "tea"))
see(load("tea")); see(load(["tea"])); see(load(Coupon())); see(load(1, raw=True))
see(cast(Gift, cart.items()[1])); see(copy.copy(cart)); see((1, "a")[1]); see(f"{cart}"); see({"a": [Item()]}["a"][0])
mixed = [Item()]
mixed.append(Coupon())
see(mixed[-1])
with cart.editing() as edit: see(edit)
see(await cart.fetch()); see(await cart.later()); see(await asyncio.create_task(cart.fetch()))
one, two = await asyncio.gather(cart.fetch(), cart.later())
see(one); see(two); see(await anext(cart.stream())); see([each async for each in cart.stream()][0])
async with cart.locked() as locked: see(locked)
thing = cart.either()
if isinstance(thing, Coupon): see(thing)
"""

OF_INSTALLED_PACKAGES = """
import click, flask, httpx
response = httpx.Response(200, text="tea", headers={"a": "b"}, request=httpx.Request("GET", "https://example.org/a"))
see(response); see(response.text); see(response.content); see(response.headers); see(response.headers["a"])
see(response.request.url); see(response.url.path.split("/")[0]); see(response.url.params); see(response.is_error)
see(response.headers.raw[0][0]); see(response.headers.get_list("a")[0]); see(response.raise_for_status())
see(await response.aread()); see(response.cookies); see(response.links); see(response.url.copy_with(path="/b"))
for line in response.iter_lines(): see(line)
for key, value in response.headers.multi_items(): see(key); see(value)
with httpx.Client(trust_env=False) as client: see(client); see(client.build_request("GET", "/")); see(client.timeout)
async with httpx.AsyncClient(trust_env=False) as other: see(other); see(other.base_url)
context = click.Context(click.Group("shop"))
see(context.command); see(context.get_help()); see(context.find_root()); see(context.make_formatter())
see(context.command.get_params(context)[0]); see(click.style("tea")); see(click.Option(["--n"]).to_info_dict())
with context.scope() as scoped: see(scoped)
app = flask.Flask("shop")
see(app.config); see(app.name); see(app.blueprints); see(app.test_client()); see(app.app_context())
see(app.make_config().get_namespace("A")); see(app.create_jinja_environment()); see(app.iter_blueprints())
"""


def run(code, root, monkeypatch):
    """The values that each `see` is handed, by the place of the call."""
    values = {}

    def see(value):
        frame = sys._getframe(1)
        line, _, column, _ = list(frame.f_code.co_positions())[frame.f_lasti // 2]
        values.setdefault((line, column), []).append(value)

    monkeypatch.syspath_prepend(root)
    compiled = compile(code, "example", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    try:
        asyncio.run(eval(compiled, {"see": see}))
    finally:
        sys.modules.pop("real_stock", None)
    return values


def fits(value, inferred):
    if isinstance(inferred, Instance):
        order = type(value).__mro__[:1] if inferred.is_exact else type(value).__mro__
        names = [each.__qualname__ for each in order]
        return inferred.cls.qualname in names or (isinstance(value, dict) and full_name(inferred).endswith("Receipt"))
    return isinstance(value, inferred.cls)


@pytest.mark.parametrize(("code", "least"), [(OF_THE_FIXTURE, 0.97), (OF_INSTALLED_PACKAGES, 0.8)], ids=["own", "real"])
def test_what_is_inferred_is_what_runs(tmp_path, monkeypatch, code, least):
    code = code.strip()
    files = {
        "pyproject.toml": '[project]\nname = "real-stock"\n',
        "real_stock/__init__.py": STOCK,
        "README.md": f"```python\n{code}\ndef see(value): pass\n```\n",
    }
    project = open_project(tmp_path, files, python=sysconfig.get_path("purelib"))
    uses = example_uses(project, documents(project, "README.md")[0])
    values = run(code, tmp_path, monkeypatch)

    assert [each.message for each in uses.misuses] == []
    assert [each.answer.evidence for each in uses.names if isinstance(each.answer, Missing)] == []
    assert [each.name for each in uses.calls if isinstance(each.answer, Found) and each.answer.value.mismatches] == []

    seen = [each for each in uses.calls if each.name == "see"]
    assert len(seen) == len(values)
    unknown, wrong = [], []
    for call in seen:
        argument = call.arguments[0]
        written, members = call.setting.snippet.text_of(argument.value).text, members_of(argument.typed.value)
        if not all(isinstance(each, Instance | Builtin) for each in members):
            unknown.append(written)
        elif not all(any(fits(value, each) for each in members) for value in values[place_of(call)]):
            wrong.append(written)
    assert wrong == []
    assert len(unknown) <= (1 - least) * len(seen), unknown


def place_of(call):
    """Where the call stands in the code, which starts on the page's second line."""
    return call.location.line - 1, call.location.column - 1
