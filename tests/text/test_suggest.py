import pytest

from truedoc.text.suggest import Fit, Suggestion, did_you_mean, if_akin, nearest_member, suggest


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


@pytest.mark.parametrize(
    ("written", "candidates", "meant"),
    [
        ("recieve", ["receive", "relieve_all"], Suggestion("receive")),
        ("load_orders", ["load_order", "load_orders_csv"], Suggestion("load_order")),
        ("run_till_gift", ["run_till", "run_gift_till"], Suggestion("run_gift_till")),
        ("card_pin_length", ["card_code_length"], Suggestion("card_code_length", is_sure=False)),
        (
            "load_orders",
            ["load_orders_csv", "load_orders_json"],
            Suggestion("load_orders_csv", False, ("load_orders_json",)),
        ),
        ("load_orders", [f"load_orders_{each}" for each in ("csv", "json", "xml", "yaml")], None),
        ("proxy_headers", ["max_headers"], None),
    ],
)
def test_a_suggestion_is_sure_only_without_a_rival(written, candidates, meant):
    assert suggest(written, candidates) == meant


def test_a_poor_fit_makes_a_hint_and_a_wrong_one_gives_way():
    assert suggest("prise", ["price"], fit=lambda _: Fit.POOR) == Suggestion("price", is_sure=False)
    fits = {"prices": Fit.WRONG, "price": Fit.GOOD}
    assert suggest("pricez", fits, fit=fits.get) == Suggestion("price")


def test_rivals_are_all_named():
    assert did_you_mean(suggest("cars", ["card", "cart"])) == "did you mean `card` or `cart`?"
