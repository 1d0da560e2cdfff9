import pytest

from truedoc.text.kinship import Kinship, kinship, path_kinship

NAMES = {
    Kinship.SAME: ["dryRun dry-run", "--dryrun --dry-run", "Tillprinter TillPrinter"],
    Kinship.SLIP: [
        "recieve receive",
        "add_iten add_item",
        "till_idx till_index",
        "get_prev_week get_previous_week",
        "basket baskets",
        "dataloder data_loader",
        "adding-a-till add-a-till",
        "3-paying-by-card paying-by-card",
        "3-paying 4-paying",
    ],
    Kinship.REWORDED: [
        "max_till_count max_open_till_count",
        "CashTill CashOnlyTill",
        "till_open_max max_till_open",
        "csv_to_json_fast csv_to_fast_json",
    ],
    Kinship.PARTIAL: ["total net_total", "rsplit split", "wait_time wait_time_ms", "models modules"],
    Kinship.OTHER_WORD: ["card_pin_length card_code_length"],
    Kinship.FAINT: ["proxy_headers max_headers", "CashTillError CashTill"],
    Kinship.NONE: ["Cohere core", "mytable mutable", "installation citation", "amount count", "_ __"],
    Kinship.CONTRARY: [
        "min_size max_size",
        "encode_order decode_order",
        "load reload",
        "--no-tax --tax",
        "till_v1 till_v2",
        "2024-prices 2025-prices",
        "box_size_mb box_size_bytes",
        "csv_to_json json_to_csv",
        "add_items remove_items",
    ],
}

PATHS = {
    Kinship.SAME: ["docs/till.rst docs/till.md", "art/logo.png art/logo.svg", "bin/count bin/count.py"],
    Kinship.SLIP: ["docs/tlil.md docs/till.md"],
    Kinship.REWORDED: [
        "docs/till.md docs/guide/till.md",
        "tutorial/till/ tutorials/till/",
        "guide/gift_cards.md manual/gift_cards.md",
    ],
    Kinship.PARTIAL: ["guide/till.md manual/till.md", "conf/till.json conf/till.yaml"],
    Kinship.FAINT: ["shop/config/cli/env.py shop/journal/env.py"],
    Kinship.NONE: ["art/logo.png art/logo.md", "shop/layouts shop/layout.py", "reference/index.md index.md"],
    Kinship.CONTRARY: ["v1/till.md v2/till.md", "conf/bpe1000.yaml conf/bpe2000.yaml"],
}


def rows(table):
    return [(*pair.split(), expected) for expected, pairs in table.items() for pair in pairs]


@pytest.mark.parametrize(("written", "other", "expected"), rows(NAMES))
def test_names(written, other, expected):
    assert kinship(written, other) is expected


@pytest.mark.parametrize(("written", "other", "expected"), rows(PATHS))
def test_paths(written, other, expected):
    assert path_kinship(written, other) is expected


@pytest.mark.parametrize("name", ["", "/", ".", "1", "🎉", "a_" * 5_000])
def test_odd_names_are_akin_to_nothing(name):
    for compare in (kinship, path_kinship):
        assert max(compare(name, "till"), compare("till", name)) <= Kinship.NONE
