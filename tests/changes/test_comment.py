"""The pull request comment leads with what breaks, and groups by the edit that caused it."""

import re

import pytest

from support.projects import check_json, commit_all, truedoc, write_files

SHOP = "def price(sku):\n    return 1\n\n\ndef weigh(sku):\n    return 2\n\n\ndef refund(order, why):\n    return 3\n"
EXAMPLE = "# Guide\n\n```python\nfrom shop import {}\n```\n"


@pytest.fixture
def changed(tmp_path):
    pages = {
        f"docs/{name}.md": EXAMPLE.format(used) for name, used in {"a": "price", "b": "refund", "c": "price"}.items()
    }
    readme = "# Shop\n\n[A](docs/a.md), [B](docs/b.md), [C](docs/c.md)\n"
    commit_all(write_files(tmp_path, {"shop/__init__.py": SHOP, "README.md": readme, **pages}))
    shop = SHOP.replace("price", "price_of").replace("refund", "give_back")
    return write_files(tmp_path, {"shop/__init__.py": shop, "README.md": readme + "\n[Hours](hours.md)\n"})


def test_each_edit_has_its_break_and_its_pages(changed):
    comment = truedoc(changed, "check", "--since", "HEAD", "--output-format", "markdown").out
    assert re.findall(r"(?m)^#{3,4} .*|(?<=` at )`\S+`(?=:)", comment)[:11] == [
        "### What breaks",
        "#### The edit at `shop/__init__.py:1`",
        "`shop/__init__.py:1`",
        "`docs/a.md:4`",
        "`docs/c.md:4`",
        "#### The edit at `shop/__init__.py:9`",
        "`shop/__init__.py:9`",
        "`docs/b.md:4`",
        "### Other new findings",
        "#### `README.md`",
        "`README.md:5`",
    ]


def test_the_json_names_the_edit(changed):
    findings = check_json(changed, "--since", "HEAD")["findings"]
    edits = {each["path"]: each.get("edit", {}).get("line") for each in findings if each["path"].endswith(".md")}
    assert edits == {"README.md": None, "docs/a.md": 1, "docs/b.md": 9, "docs/c.md": 1}
