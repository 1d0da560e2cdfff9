"""Which names may have become each other."""

import pytest

from truedoc.text.spelling import is_renaming
from truedoc.text.suggest import nearest_renaming


@pytest.mark.parametrize("name", ["OrderReader", "BasketLoader", "BulkOrderLoader", "LoaderOrder", "OrderLaoder"])
def test_a_slip_or_one_word_makes_a_renaming(name):
    assert is_renaming(name, "OrderLoader")
    assert is_renaming("OrderLoader", name)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("OrderLoader", "OrderLoader"),
        ("BasketReader", "OrderLoader"),
        ("order_loader", "OrderLoader"),
        ("Loader", "OrderLoader"),
        ("min_price", "max_price"),
        ("till_v1", "till_v2"),
    ],
)
def test_other_things_are_no_renaming(name, other):
    assert not is_renaming(name, other)


def test_the_most_similar_renaming_is_offered():
    assert nearest_renaming("load_orders", ["load_tills", "load_order_lines", "read_orders", "Cart"]) == "read_orders"
    assert nearest_renaming("load_orders", ["Cart"]) is None
