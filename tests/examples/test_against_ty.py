"""On plain, typed code, truedoc and the type checker ty reject the same lines."""

import subprocess
import sys

from support.projects import check_json, write_files

SHOP = """
from collections.abc import Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Generic, Self, TypeVar, dataclass_transform, overload

T = TypeVar("T")

@dataclass
class Item:
    sku: str
    def weigh(self) -> int:
        return 1

class Box(Generic[T]):
    def __init__(self, content: T) -> None:
        self.content = content
    def open(self) -> T:
        return self.content

class Cart:
    @property
    def total(self) -> int:
        return 0
    def add(self, item: Item, count: int = 1) -> Self:
        self.weight = item.weigh() * (count - 1)
        return self
    def items(self) -> list[Item]:
        return []
    def by_sku(self) -> dict[str, Item]:
        return {}
    def ends(self) -> tuple[Item, Box[Item]]:
        return Item("tea"), Box(Item("jam"))
    def find(self, sku: str) -> Item | None:
        return Item(sku)
    async def pay(self) -> Item:
        return Item("receipt")
    def __iter__(self) -> Iterator[Item]:
        return iter(self.items())

class GiftCart(Cart):
    def sign(self) -> None: ...

def first(things: list[T]) -> T:
    return things[0]

@overload
def get(key: int) -> Item: ...
@overload
def get(key: str) -> Cart: ...
def get(key):
    return Item("tea") if isinstance(key, int) else Cart()

@asynccontextmanager
async def visit():
    yield Cart()

@dataclass_transform()
class Record:
    def __init_subclass__(cls):
        dataclass(cls)

class Buyer(Record):
    town: str
"""

# Each pair is a right line and its wrong twin.
TWINS = [
    ("cart.items()[0].weigh()", "cart.items()[0].measure()"),
    ("[each.sku for each in cart]", "[each.code for each in cart]"),
    ("[each.sku for each in cart.by_sku().values()]", "[each.code for each in cart.by_sku().values()]"),
    ("[each.sku for _, each in enumerate(cart.items())]", "[each.code for _, each in enumerate(cart.items())]"),
    ("cart.by_sku()['tea'].sku", "cart.by_sku()['tea'].code"),
    ("cart.items().sort", "cart.items().keys"),
    ("cart.ends()[1].open().sku", "cart.ends()[1].open().code"),
    ("first(cart.items()).sku", "first(cart.items()).code"),
    ("GiftCart().add(Item('tea')).sign()", "Cart().add(Item('tea')).sign()"),
    ("get(1).weigh()", "get('mine').weigh()"),
    ("(await cart.pay()).sku", "cart.pay().sku"),
    ("await cart.pay()", "await cart.items()"),
    ("cart.total", "cart.total()"),
    ("async with visit(): pass", "with cart.items(): pass"),
    ("Buyer(town='Northby')", "Buyer(town='Northby', street='High')"),
    ("cart.add(Item('tea'), 2)", "cart.add('tea', 2)"),
    ("cart.add(Item('tea'), count=2)", "cart.add(Item('tea'), count='two')"),
]
OPENING = ["from shop import Buyer, Cart, GiftCart, Item, first, get, visit", "async def main():", "    cart = Cart()"]


def test_both_reject_the_wrong_twins_and_no_other_line(tmp_path):
    lines = [*OPENING, *(f"    {line}" for pair in TWINS for line in pair)]
    code = "\n".join(lines)
    # The first line of each is no code, so that their numbers agree.
    write_files(tmp_path, {"shop/__init__.py": SHOP, "README.md": f"```python\n{code}\n```\n"})
    ours = {finding["line"] for finding in check_json(tmp_path, "README.md")["findings"]}
    write_files(tmp_path, {"page.py": f"\n{code}\n"})
    command = [sys.executable, "-m", "ty", "check", "--python-version=3.11", "--output-format=concise", "page.py"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    theirs = {int(line.split(":")[1]) for line in report.splitlines() if " error[" in line}

    wrong = {wrong for _, wrong in TWINS}
    assert {lines[number - 2].strip() for number in theirs} == wrong
    assert {lines[number - 2].strip() for number in ours} == wrong
