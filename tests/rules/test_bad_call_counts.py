"""A call counts as verified only where something about it was checked."""

import pytest

from support.projects import check_json, write_files

SHOP = """
import requests

def price(sku, count=1):
    return count

def fetch(sku, **options):
    options.pop("cached", None)
    return requests.get(sku, **options)

def relay(*args, **kwargs):
    return requests.post(*args, **kwargs)
"""


@pytest.mark.parametrize(
    ("call", "is_verified"),
    [
        ("price('tea', count=2)", True),
        ("price(*order, count=2)", True),
        ("fetch('tea')", True),
        ("fetch('tea', cached=True)", True),
        ("fetch('tea', verify=False)", False),
        ("relay('tea')", False),
        ("price(...)", False),
        ("price(*order, **options)", False),
    ],
)
def test_only_what_was_followed_is_verified(tmp_path, call, is_verified):
    page = f"```python\nfrom shop import fetch, price, relay\n\n{call}\n```\n"
    root = write_files(tmp_path, {"README.md": page, "shop/__init__.py": SHOP})
    report = check_json(root, "--select", "bad-call", "--show-unknown")
    assert report["findings"] == []
    verified = sum(report["summary"]["verified"].values())
    assert (verified, len(report["unknown"])) == ((1, 0) if is_verified else (0, 1))
