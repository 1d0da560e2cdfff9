import pytest

from truedoc.sites.nearby import if_akin


@pytest.mark.parametrize(
    ("written", "near"),
    [("opening-huors", "opening-hours"), ("prices", "prices-and-tax"), ("guides/1till", "guides/one-till")],
)
def test_a_slip_or_a_longer_name_is_suggested(written: str, near: str) -> None:
    assert if_akin(written, near) == near


@pytest.mark.parametrize(("written", "near"), [("apple-prices", "bread-prices"), ("shop/till_safe", "shop/till_2")])
def test_a_neighbour_that_only_shares_words_is_not(written: str, near: str) -> None:
    assert if_akin(written, near) is None
