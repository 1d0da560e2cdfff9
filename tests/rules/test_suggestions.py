"""What each rule offers for a missing name: a fix, a hint alone, or nothing."""

import pytest

from support.projects import check_json, commit_all, write_files

SHOP = {
    "pyproject.toml": """\
[project]
name = "shop"
version = "1.0"
scripts = {shop = "shop.cli:main"}
optional-dependencies = {cuda12 = [], postgres = [], scanner-usb = []}
""",
    "shop/__init__.py": """\
from typing import Optional

from typing_extensions import deprecated

from shop import core, receipts
from shop.cart import Cart, GiftCart, price

MAX_CART_SIZE = 9


def load_orders_csv(path): ...
def load_orders_json(path): ...
def reset_daily_total(): ...
def print_daily_report(day): ...
def encode_label(text): ...
def _weigh_parcel(): ...
@deprecated("use price")
def net_price_list(): ...
def ship(parcel, *, max_weight: int = 1, wait_time_ms: int = 0, note: str = "", gift_wrap_colour: str = ""): ...
def refund(order_number, reason=None): ...
""",
    "shop/core.py": "",
    "shop/receipts.py": "def show(): ...\n",
    "shop/cart.py": """\
class Cart:
    @property
    def line_count(self) -> int: ...
    def add_item(self, sku): ...
class GiftCart(Cart): ...
def price(sku): ...
""",
    "shop/tills/__init__.py": "",
    "shop/tills/cash.py": "class Till: ...\nclass Drawer: ...\n",
    "shop/tills/card.py": "class Till: ...\nclass Drawer: ...\nclass Reader: ...\n",
    "shop/stock/__init__.py": "",
    "shop/stock/shelves.py": "class Shelf: ...\ndef run(): ...\n",
    "shop/serve_http.py": "",
    "shop/cli.py": """\
import argparse
import os

LIMIT = os.environ.get("SHOP_MAX_ORDERS"), os.environ.get("SHOP_CARD_READER"), os.environ.get("SHOP_TILL_NAME")


def main():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    commands = parser.add_subparsers()
    order = commands.add_parser("order", allow_abbrev=False)
    order.add_argument("--gift-wrap", action="store_true")
    order.add_argument("--max-count", type=int)
    order.add_argument("--paper-size", "--paper_size", choices=["a4", "letter"])
    commands.add_parser("unlock")
    parser.parse_args()
""",
    "docs/conf.py": 'project = "shop"\nextensions = ["sphinx.ext.autodoc"]\n',
    "docs/index.rst": "Shop\n====\n\n.. _pay-card-reader:\n\nCards\n-----\n\n.. automodule:: shop\n   :members:\n",
    "guide/paying.md": "# Paying\n\n## Citation\n\n## 3. Paying by card\n\n## Using red bags\n\n## Using blue bags\n",
    "guide/logo.md": "# Logo\n",
    "guide/v2/setup.md": "# Setup\n",
    "guide/v1/index.md": "# Old\n",
    "art/banner.svg": "<svg/>",
    "tools/count_coins.py": "",
    "tools/train_2000.py": "",
    "tools/export_orders_csv.py": "",
    "tools/export_orders_json.py": "",
}


def python(*lines):
    return "README.md", "```python\nimport shop\n" + "\n".join(lines) + "\n```\n"


def shell(line):
    return "README.md", f"```sh\n{line}\n```\n"


def markdown(text):
    return "README.md", f"{text}\n"


def rst(text):
    return "docs/page.rst", f"Page\n====\n\n{text}\n"


def only_finding(root):
    (finding,) = check_json(root, "--no-cache", "--min-confidence", "possible", "--ignore", "structure")["findings"]
    return finding


def advice_on(root, page):
    """The help and the texts of the fix."""
    finding = only_finding(write_files(root, SHOP | dict([page])))
    return finding["help"] or "", [edit["text"] for edit in (finding["fix"] or {"edits": []})["edits"]]


def title(value):
    return value[1].strip("`\n").splitlines()[-1] if isinstance(value, tuple) else str(value)


@pytest.mark.parametrize(
    ("page", "texts"),
    [
        (python("shop.Crat()"), ["Cart"]),
        (python("shop.cart_().add_item(1)"), ["Cart"]),
        (python("shop.reciepts.show()"), ["receipts"]),
        (python("shop.Cart().add_iten(1)"), ["add_item"]),
        (python("shop.pirce(1, 2, 3)"), ["price"]),
        (python("shop.print_report(1)"), ["print_daily_report"]),
        (python("from shop import GiftCrat", "cart = GiftCrat()"), ["GiftCart", "GiftCart"]),
        (python("from shop.shelves import Shelf"), ["shop.stock.shelves"]),
        (python("shop.ship(1, max_wieght=2)"), ["max_weight"]),
        (python("shop.ship(1, wrap_colour='red')"), ["gift_wrap_colour"]),
        (python("shop.refund(id=1)"), ["order_number"]),
        (rst(":class:`shop.cart.GiftCrat`"), ["GiftCart"]),
        (rst(".. autoclass:: shop.Shelf"), ["shop.stock.shelves.Shelf"]),
        (rst(":ref:`pay-card-raeder`"), ["pay-card-reader"]),
        (shell("shop order --gift-warp"), ["--gift-wrap"]),
        (shell("shop order --paper-sise a4"), ["--paper-size"]),
        (shell("shop oredr"), ["order"]),
        (shell("python tools/count_coin.py"), ["tools/count_coins.py"]),
        (shell("pip install shop[postgresql]"), ["postgres"]),
        (shell("export SHOP_CARD_RAEDER=1"), ["SHOP_CARD_READER"]),
        (markdown("[Cards](guide/paying.md#2-paying-by-card)"), ["3-paying-by-card"]),
        (markdown("[Pay](paying.md)"), ["guide/paying.md"]),
        (markdown("![Banner](art/banner.png)"), ["art/banner.svg"]),
    ],
    ids=title,
)
def test_a_slip_or_a_rewording_is_fixed(page, texts, tmp_path):
    assert advice_on(tmp_path, page)[1] == texts


@pytest.mark.parametrize(
    ("page", "hint"),
    [
        (python("shop.load_orders('a')"), "`load_orders_csv` or `load_orders_json`"),
        (python("shop.daily_total()"), "`reset_daily_total`"),
        (python("shop.print_report(1, 2, 3)"), "`print_daily_report`"),
        (python("shop.price_list()"), "`net_price_list`"),
        (python("shop.Cart().line_cuont()"), "`line_count`"),
        (python("shop.ship(1, wait_time=2)"), "`wait_time_ms`"),
        (python("from shop.reciepts import send"), "`receipts`"),
        (python("from shop import Shelf"), "`shop.stock.shelves`"),
        (rst(".. autoclass:: shop.Till"), "`shop.tills.card.Till` or `shop.tills.cash.Till`"),
        (rst(".. autofunction:: shop.receipts.run"), "`shop.stock.shelves.run`"),
        (shell("shop order --gift-warp=red"), "`--gift-wrap`"),
        (shell("shop order --max-count 1 --max-cuont 2"), "`--max-count`"),
        (shell("python tools/export_orders.py"), "`tools/export_orders_csv.py` or `tools/export_orders_json.py`"),
        (markdown("[Bags](guide/paying.md#using-bags)"), "`#using-red-bags` or `#using-blue-bags`"),
    ],
    ids=title,
)
def test_a_doubtful_guess_is_a_hint_without_a_fix(page, hint, tmp_path):
    help, texts = advice_on(tmp_path, page)
    assert hint in help
    assert texts == []


@pytest.mark.parametrize(
    ("page", "misleading"),
    [
        (python("shop.Cohere(model='a')"), "core"),
        (python("shop.receipt(1)"), "receipts"),
        (python("shop.max_size()"), "MAX_CART_SIZE"),
        (python("shop.decode_label('a')"), "encode_label"),
        (python("shop.weigh_parcel()"), "_weigh_parcel"),
        (python("from shop import Receipt"), "receipts"),
        (python("from shop import GiftCart, BigGiftCart"), "GiftCart"),
        (python("from shop.shelves import Rack"), "stock"),
        (python("from shop.tills.cash import Reader"), "card"),
        (python("shop.ship(1, min_weight=2)"), "mean"),
        (python("shop.ship(1, wrap_colour=3)"), "mean"),
        (python("shop.refund(1, urgent=True)"), "mean"),
        (rst(":class:`shop.Receipts`"), "receipts"),
        (rst(".. autofunction:: shop.get_max_cart_size"), "MAX_CART_SIZE"),
        (rst(".. autoclass:: shop.run"), "shelves"),
        (rst(":ref:`pay-coin-reader`"), "card"),
        (shell("shop order --no-gift-wrap"), "mean"),
        (shell("shop order --min-count 1"), "mean"),
        (shell("shop order --gift-wrap-colour red"), "mean"),
        (shell("shop lock"), "mean"),
        (shell("python tools/train_1000.py"), "2000"),
        (shell("cd tools/count_coins"), "mean"),
        (shell("python -m shop.serve_grpc"), "http"),
        (shell("pip install shop[cuda11]"), "mean"),
        (shell("export SHOP_MIN_ORDERS=1"), "MAX"),
        (markdown("[Install](guide/paying.md#installation)"), "citation"),
        (markdown("![Logo](guide/logo.png)"), "logo.md"),
        (markdown("[Setup](guide/v1/setup.md)"), "v2"),
    ],
    ids=title,
)
def test_another_thing_is_not_suggested(page, misleading, tmp_path):
    help, texts = advice_on(tmp_path, page)
    assert misleading not in help
    assert texts == []


def test_the_name_that_git_shows_in_its_place_is_fixed_however_unlike(tmp_path):
    commit_all(write_files(tmp_path, SHOP | dict([python("shop.receipts.show()")])))
    commit_all(write_files(tmp_path, {"shop/receipts.py": "def render(): ...\n"}))
    assert only_finding(tmp_path)["fix"]["edits"][0]["text"] == "render"


def test_a_name_that_stood_beside_the_removed_one_is_not_its_successor(tmp_path):
    kept = "def show_all_receipt_lines(): ...\ndef show_paid_receipt(): ...\n"
    files = {"shop/receipts.py": f"def show_receipt(): ...\n{kept}"}
    commit_all(write_files(tmp_path, SHOP | files | dict([python("shop.receipts.show_receipt()")])))
    commit_all(write_files(tmp_path, {"shop/receipts.py": kept}))
    finding = only_finding(tmp_path)
    assert (finding["help"], finding["fix"]) == (None, None)


def test_a_name_that_the_reader_picks_is_no_slip_for_a_key(tmp_path):
    code = 'def read(config):\n    return config["tables"], config["column_types"], config["mutable"]\n'
    page = markdown("```yaml\ntables:\n  mytable:\n    column_types: {}\n```")
    write_files(tmp_path, SHOP | {"shop/core.py": code} | dict([page]))
    assert check_json(tmp_path, "--no-cache", "--min-confidence", "possible", "--ignore", "structure")["findings"] == []


@pytest.mark.parametrize(("other", "has_fix"), [("/shop/tills", True), ("/shop/border", False)])
def test_a_route_is_fixed_only_without_a_rival(other, has_fix, tmp_path):
    routes = "".join(f'@app.get("{path}")\ndef view(): ...\n' for path in ("/shop/borders", other))
    code = f"from fastapi import FastAPI\n\napp = FastAPI()\n{routes}"
    write_files(tmp_path, SHOP | {"shop/core.py": code} | dict([shell("curl http://localhost:8000/shop/bordes")]))
    assert bool(only_finding(tmp_path)["fix"]) is has_fix
