import pytest

from truedoc.text.suggest import if_akin, nearest_member


@pytest.mark.parametrize(
    ("written", "near"),
    [("opening-huors", "opening-hours"), ("prices", "prices-and-tax"), ("guides/1till", "guides/one-till")],
)
def test_a_slip_or_a_longer_name_is_suggested(written: str, near: str) -> None:
    assert if_akin(written, near) == near


@pytest.mark.parametrize(
    ("written", "near"),
    [("apple-prices", "bread-prices"), ("models/qwen", "models/wan"), ("shop/till_safe", "shop/till_2")],
)
def test_a_neighbour_that_only_shares_words_is_not(written: str, near: str) -> None:
    assert if_akin(written, near) is None


@pytest.mark.parametrize(
    ("written", "members", "meant"),
    [
        ("recieve", ["receive", "relieve_all"], "receive"),
        ("close", ["close_register", "open_register"], None),
        ("total", ["_total"], None),
        ("_totl", ["_total"], "_total"),
        ("load", ["reload"], None),
        ("min_size", ["max_size"], None),
        ("__iter__", ["__init__"], None),
    ],
)
def test_a_member_is_suggested_only_where_it_may_do_the_same(written, members, meant):
    assert nearest_member(written, members) == meant


def test_words_that_are_only_joined_otherwise_are_akin():
    assert if_akin("--dryrun", "--dry-run") == "--dry-run"
