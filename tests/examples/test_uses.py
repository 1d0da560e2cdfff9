import pytest

from truedoc.examples.page import example_uses
from truedoc.markup.documents import documents
from truedoc.python.symbols import full_name

from support.projects import check_json, open_project, write_files

SHOP = """
from typing import Literal, overload

class Cart:
    def add(self, sku, count=1): ...
    def on_sale(self, other: "Cart"): ...

class Gift:
    def wrap(self): ...

@overload
def make(gift: Literal[False] = ...) -> Cart: ...
@overload
def make(gift: Literal[True]) -> Gift: ...
def make(gift=False): ...
"""


def files(code):
    return {"shop/__init__.py": SHOP, "README.md": f"```python\n{code}\n```\n"}


def uses_of(root, code):
    project = open_project(root, files(code))
    return example_uses(project, documents(project, "README.md")[0])


def messages(root, code, *arguments):
    report = check_json(write_files(root, files(code)), "--select", "example", *arguments)
    return [finding["message"] for finding in report["findings"]]


def test_uses_carry_their_symbols_and_arguments(tmp_path):
    uses = uses_of(tmp_path, "from shop import Cart\nCart().add('tea', count=2)")
    assert [(use.kind, full_name(use.symbol)) for use in uses.names] == [
        ("module", "shop"),
        ("import", "shop.Cart"),
        ("attribute", "shop.Cart.add"),
    ]
    call = uses.calls[-1]
    assert [call.answer.value.slots[argument.key].name for argument in call.arguments] == ["sku", "count"]


@pytest.mark.parametrize(
    ("call", "expected"),
    [("make()", ["`shop.Cart` has no attribute `wrap`"]), ("make(gift=True)", []), ("make(input())", [])],
)
def test_a_constant_picks_the_overload(tmp_path, call, expected):
    assert messages(tmp_path, f"from shop import make\n{call}.wrap()") == expected


def test_an_override_takes_the_types_of_its_base_for_near_misses_only(tmp_path):
    code = (
        "import shop\nclass Sale(shop.Cart):\n    def on_sale(self, other):\n        other.on_sael()\n        other.x"
    )
    assert messages(tmp_path, code) == ["`shop.Cart` has no attribute `on_sael`"]


def test_installed_packages_are_checked_only_when_given(tmp_path):
    import packaging

    code = "from packaging.version import Version\nVersion('1.0').major\nVersion('1.0').majr"
    site_packages = packaging.__path__[0].removesuffix("packaging")
    (tmp_path / "empty").mkdir()
    assert messages(tmp_path, code, "--python", tmp_path / "empty") == []
    assert messages(tmp_path, code, "--python", site_packages) == [
        "`packaging.version.Version` has no attribute `majr`"
    ]


@pytest.mark.parametrize(
    "code",
    [
        "x = " + " + ".join(["1"] * 1000),
        "x = shop" + ".Cart()" * 400,
        "if x: pass\n" + "elif x: y = 1\n" * 300,
        "class A0: pass\n" + "".join(f"class A{n + 1}(A{n}, A{n // 2}): pass\n" for n in range(200)) + "A200().x",
        "def f(a=" + "-" * 900 + "1): pass\nf()",
    ],
    ids=["sum", "chain", "elif", "bases", "default"],
)
def test_deep_code_leaves_the_rest_of_the_page_checked(tmp_path, code):
    assert "`shop.Gift` has no attribute `open`" in messages(tmp_path, f"import shop\n{code}\nshop.Gift().open()")


def test_an_override_is_verified_only_where_it_plainly_fits(tmp_path):
    methods = "    def add(self, sku, count=2): ...\n    def on_sale(self, ...): ..."
    code = f"from shop import Cart\nclass Big(Cart):\n{methods}"
    report = check_json(write_files(tmp_path, files(code)), "--select", "bad-override")
    assert (report["summary"]["verified"], report["summary"]["unknown"]) == ({"example": 1}, {"example": 1})


def test_a_qualifier_of_a_newer_python_needs_no_import_on_any_interpreter(tmp_path):
    code = "import shop\ndef pack(gift: ReadOnly[shop.Gift]):\n    gift.wrpa()"
    assert "`shop.Gift` has no attribute `wrpa`" in messages(tmp_path, code)
