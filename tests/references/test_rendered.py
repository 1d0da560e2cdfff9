"""Which members an entry of mkdocstrings shows, by its filters."""

import pytest

from truedoc.references.rendered import rendered_on

from support.projects import open_project


@pytest.mark.parametrize(
    ("pattern", "shown"),
    [
        ("!^(?:add|drop)$", ["shop.Cart", "shop.Cart.total"]),
        ("!^(add|drop)(_all|)$", ["shop.Cart", "shop.Cart.total"]),
        # Each group would double the time that a miss takes, so this one isn't run.
        ("!" + "(|)" * 26 + "add", ["shop.Cart", "shop.Cart.add", "shop.Cart.total"]),
    ],
)
def test_only_a_plain_filter_is_run(tmp_path, pattern, shown):
    files = {
        "mkdocs.yml": "site_name: Shop\nplugins: [mkdocstrings]\n",
        "docs/api.md": f"::: shop.Cart\n    options:\n      filters: ['{pattern}']\n",
        "shop/__init__.py": 'class Cart:\n    def add(self): "Adds."\n    def total(self): "Sums."\n',
    }
    assert [each.name for each in rendered_on(open_project(tmp_path, files), "docs/api.md")] == shown
