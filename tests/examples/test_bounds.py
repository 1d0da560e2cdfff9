"""Types that grow without end are unknown, and leave the rest of the page checked."""

import pytest

from support.projects import check_json, write_files

PRELUDE = """
from typing import Generic, TypeVar, Union, overload
T = TypeVar("T")
class Gift:
    def wrap(self): ...
"""


def lines(template, count):
    return "".join(template.format(n=n, next=n + 1) + "\n" for n in range(count))


CASES = {
    "cycle": ('A = Union["A", "A", list["A"], dict["A", "A"]]\ndef f(a: A = 1) -> A: ...', "shop.f(2)[0][0].x"),
    "aliases": (
        "A0 = int\n" + lines("A{next} = Union[A{n}, A{n}, A{n}, tuple[A{n}, A{n}]]", 60) + "def f(a: A60) -> A60: ...",
        "shop.f(1)[0]",
    ),
    "bound": ('U = TypeVar("U", bound="list[U]")\ndef f() -> U: ...', "shop.f()[0][0].x"),
    "nesting": (
        'class B(Generic[T]):\n    def up(self) -> "B[tuple[T, T]]": ...',
        "b = shop.B[int]()\n" + "b = b.up()\n" * 200,
    ),
    "bases": ('class B(list["C[B[T]]"], Generic[T]): ...\nclass C(B["C[T]"]): ...', "for c in shop.C(): c[0][0].pop()"),
    "pairs": ("", "p = (1, 2)\n" + "p = (p, p)\n" * 200 + "p[0]"),
    "branches": ("", "p = [1]\n" + "if p: p = [p] if p else {1: p}\n" * 200 + "p[0]"),
    "union": (
        lines("class C{n}: ...", 100) + "def f() -> " + " | ".join(f"C{n}" for n in range(100)) + ": ...",
        "shop.f().x",
    ),
    "returns": (lines("def f{n}():\n    return f{next}()", 400), "shop.f0().x"),
    "methods": (
        "class B:\n" + lines("  def m{n}(self):\n" + lines("    if self: return self.m{n}()", 8), 8),
        "shop.B().m0().x",
    ),
    "self": ("class B:\n  @property\n  def a(self): return self.a\n  def __call__(self) -> 'B': ...", "shop.B()().a.x"),
}


@pytest.mark.parametrize(("source", "example"), CASES.values(), ids=CASES)
def test_a_type_that_grows_without_end(tmp_path, source, example):
    page = f"```python\nimport shop\n{example}\nshop.Gift().open()\n```\n"
    write_files(tmp_path, {"shop/__init__.py": f"{PRELUDE}{source}\n", "README.md": page})
    report = check_json(tmp_path, "--select", "example")
    assert [each["message"] for each in report["findings"]] == ["`shop.Gift` has no attribute `open`"]
