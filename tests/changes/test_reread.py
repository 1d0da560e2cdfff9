"""Pages to reread: the passages that describe altered code, and that the change left untouched."""

import json

import pytest

import truedoc as api

from support.projects import check_json, commit_all, git, truedoc, write_files

CART = '''\
import os

PAGE_SIZE = 20


def _round(amount):
    return round(amount, 2)


def shipping_cost(weight):
    """What a parcel costs."""
    if weight > 20:
        return 0
    return _round(weight * 1.5)


def opening_hours():
    return os.environ.get("SHOP_HOURS", "9-17")


class Cart:
    def close(self):
        self.items = []
        self.is_open = False


class Till:
    def close(self):
        self.drawer = None
'''
CLI = """\
import argparse

import click


@click.command("restock")
@click.option("--batch-size", default=5)
def fill_shelves(batch_size):
    print("ordering")


def run_audit(arguments):
    print("counting")


def main():
    commands = argparse.ArgumentParser().add_subparsers()
    audit = commands.add_parser("audit")
    audit.set_defaults(run=run_audit)
"""
GUIDE = """\
# Guide

Welcome.

## Shipping

`shipping_cost()` is free above 20 kg.

## Hours

Set `SHOP_HOURS` to stay open late.

## Carts

`shop.cart.Cart.close()` empties the cart.

## Tills

`shop.cart.Till.close()` locks the drawer.

## Windows

We `close` them at night.

## Restocking

`shop restock` orders what is missing.

## Audits

`shop audit` counts the stock.

## Settings

| Name | Meaning |
|---|---|
| `--batch-size` | How many to order |
| `PAGE_SIZE` | How many to list |
"""
FILES = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n[project.scripts]\nshop = "shop.cli:main"\n',
    "shop/__init__.py": "",
    "shop/cart.py": CART,
    "shop/cli.py": CLI,
    "README.md": GUIDE,
    "CHANGELOG.md": "# Changelog\n\n## 1.0\n\nAdded `shipping_cost()`.\n",
}


@pytest.fixture
def shop(tmp_path):
    commit_all(write_files(tmp_path, FILES))
    return tmp_path


def edit(root, path, old, new):
    text = (root / path).read_text()
    assert old in text
    write_files(root, {path: text.replace(old, new)})


def titles(root, *arguments):
    return [each["title"] for each in check_json(root, "--since", "HEAD", *arguments)["reread"]]


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        ("shop/cart.py", "weight > 20", "weight > 30", ["Shipping"]),
        ("shop/cart.py", "amount, 2", "amount, 0", ["Shipping"]),
        ("shop/cart.py", "    if weight > 20:\n        return 0\n", "", ["Shipping"]),
        ("shop/cart.py", "9-17", "8-18", ["Hours"]),
        ("shop/cart.py", "self.items = []", "self.items.clear()", ["Carts"]),
        ("shop/cart.py", "self.drawer = None", "self.drawer = 0", ["Tills"]),
        ("shop/cart.py", "PAGE_SIZE = 20", "PAGE_SIZE = 50", ["PAGE_SIZE"]),
        ("shop/cli.py", "ordering", "buying", ["Restocking"]),
        ("shop/cli.py", "counting", "weighing", ["Audits"]),
        ("shop/cli.py", "default=5", "default=9", ["--batch-size", "Restocking"]),
    ],
)
def test_it_lists_what_describes_the_altered_code(shop, path, old, new, expected):
    edit(shop, path, old, new)
    assert titles(shop) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("What a parcel costs.", "The price of a parcel."),
        ("        return 0\n", "        # Heavy parcels are free.\n        return 0\n"),
        ("_round(weight * 1.5)", "_round(\n        weight*1.5\n    )"),
        ("def shipping_cost(weight):", "def shipping_cost(weight: float) -> float:"),
        ("PAGE_SIZE = 20", "PAGE_SIZE: int = 20"),
        ("import os\n", "import os\nimport sys\n"),
        ("weight > 20:", "weight > 20 (:"),
    ],
)
def test_an_edit_that_alters_no_behaviour_lists_nothing(shop, old, new):
    edit(shop, "shop/cart.py", old, new)
    assert titles(shop) == []


def test_a_moved_function_is_not_altered(shop):
    function = 'def opening_hours():\n    return os.environ.get("SHOP_HOURS", "9-17")\n\n\n'
    write_files(shop, {"shop/cart.py": CART.replace(function, "") + "\n\n" + function})
    assert titles(shop) == []


def test_swapped_statements_are_an_alteration(shop):
    first, second = "        self.items = []\n", "        self.is_open = False\n"
    edit(shop, "shop/cart.py", first + second, second + first)
    assert titles(shop) == ["Carts"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("above 20 kg", "above 30 kg", []),
        ("20 kg.\n", "20 kg.\n\nSoon it will be 30.\n", []),
        ("Welcome.", "Hello,\nand welcome.", ["Shipping"]),
    ],
)
def test_only_the_passage_itself_must_be_untouched(shop, old, new, expected):
    edit(shop, "shop/cart.py", "weight > 20", "weight > 30")
    edit(shop, "README.md", old, new)
    assert titles(shop) == expected


def test_a_reference_entry_comes_before_a_passing_mention(shop):
    entries = (
        "API\n===\n\n.. function:: opening_hours()\n\n   Unlike ``shipping_cost()``, it is free.\n\n"
        ".. function:: shipping_cost(weight)\n\n   Nothing above 20 kg.\n"
    )
    commit_all(write_files(shop, {"docs/conf.py": "project = 'shop'\n", "docs/index.rst": entries}))
    edit(shop, "shop/cart.py", "weight > 20", "weight > 30")
    first = check_json(shop, "--since", "HEAD")["reread"][0]
    assert (first["path"], first["line"], first["end_line"]) == ("docs/index.rst", 8, 10)


def test_the_list_is_short(shop):
    sections = "".join(f"## Parcel {n}\n\nAsk `shipping_cost()`.\n\n" for n in range(40))
    commit_all(write_files(shop, {"README.md": f"# Guide\n\n{sections}"}))
    edit(shop, "shop/cart.py", "weight > 20", "weight > 30")
    assert len(titles(shop)) == 5


def test_it_follows_paths_and_exclusions_but_not_rules(shop):
    edit(shop, "shop/cart.py", "weight > 20", "weight > 30")
    assert titles(shop, "--select", "link") == ["Shipping"]
    assert titles(shop, "CHANGELOG.md") == titles(shop, "--exclude", "README.md") == []


def test_the_json_and_the_api(shop):
    edit(shop, "shop/cart.py", "weight > 20", "weight > 30")
    ran = truedoc(shop, "check", "--since", "HEAD", "--output-format", "json")
    report = json.loads(ran.out)
    assert (ran.code, report["findings"]) == (0, [])
    assert report["reread"] == [
        {
            "path": "README.md",
            "line": 5,
            "column": 1,
            "end_line": 7,
            "end_column": 39,
            "title": "Shipping",
            "link": "README.md#L5-L7",
            "subject": "shipping_cost()",
            "reason": "this change alters `shipping_cost()`",
            "hunk": {
                "path": "shop/cart.py",
                "line": 12,
                "column": 1,
                "end_line": 12,
                "end_column": 20,
                "diff": ["-    if weight > 20:", "+    if weight > 30:"],
            },
        }
    ]
    assert [each.title for each in api.check(shop, since="HEAD").reread] == ["Shipping"]
    assert "reread" not in check_json(shop)


@pytest.mark.parametrize("name", ["full", "markdown", "html"])
def test_the_formats_for_people_show_the_link_and_the_hunk(shop, name):
    git(shop, "remote", "add", "origin", "https://someone:secret@github.com/market/shop.git")
    edit(shop, "shop/cart.py", "weight > 20", "weight > 30")
    edit(shop, "README.md", "Welcome.", "Hello,\nand welcome.")
    ran = truedoc(shop, "check", "--since", "HEAD", "--output-format", name)
    assert ran.code == 0
    assert "Pages to reread" in ran.out
    assert f"https://github.com/market/shop/blob/{git(shop, 'rev-parse', 'HEAD')}/README.md?plain=1#L5-L7" in ran.out
    assert "+    if weight > 30:" in ran.out.replace("&gt;", ">")
    assert "secret" not in ran.out


@pytest.mark.parametrize("flags", [["-q"], ["--output-format", "concise"], ["--output-format", "github"]])
def test_lists_of_findings_leave_it_out(shop, flags):
    edit(shop, "shop/cart.py", "weight > 20", "weight > 30")
    assert "README.md" not in truedoc(shop, "check", "--since", "HEAD", *flags).out
