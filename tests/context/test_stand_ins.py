"""Which names, paths and values stand for the reader's own."""

import pytest

from truedoc.context.lexicon import names
from truedoc.context.stand_ins import has_stand_in, is_link_slot, is_made_up, is_stand_in


@pytest.mark.parametrize(
    ("words", "made_up", "real"),
    [
        (names.OWNERS, "load_{}_till", "load_{}riad_till"),
        (names.VAGUE_OPENERS, "--{}-till", "take_{}"),
        (names.VAGUE_BEFORE_A_KIND, "{}_till_method", "{}_tills"),
        (names.NONSENSE, "shop.{}_till", "shop.{}ter"),
        (names.NONSENSE_ALONE, "shop.{}", "progress_{}"),
        (names.KINDS, "my{}", "{}_name"),
    ],
)
def test_each_word_makes_up_a_name_only_in_its_place(words, made_up, real):
    assert [word for word in words if not is_made_up(made_up.format(word))] == []
    assert [word for word in words if is_made_up(real.format(word))] == []


@pytest.mark.parametrize("name", ["MyTill", "YOUR_TOKEN", "SHOP_XXX", "ClassName", "shop.module_name", "foo2"])
def test_stand_in_names(name):
    assert is_stand_in(name)


@pytest.mark.parametrize("name", ["mypy", "MySQLStore", "myst_parser", "footer", "SHOP_TOKEN", "x", "xxhash", "name"])
def test_real_names(name):
    assert not is_stand_in(name)


@pytest.mark.parametrize("path", ["/path/to/till.py", "<name>.py", "DATA_DIR/a.csv", "myapp/till.py", "shop/..."])
def test_paths_to_fill_in(path):
    assert has_stand_in(path)


@pytest.mark.parametrize(
    "path", ["../README.md", "docs/CODE_OF_CONDUCT.md", "LICENSE", "examples/BERT/run.py", "xpath_tools/mypy.ini"]
)
def test_real_paths(path):
    assert not has_stand_in(path)


def test_each_word_of_a_slot():
    assert all(is_stand_in(f"{kind}_name") for kind in names.KINDS_OF_CODE)
    assert all(has_stand_in(f"runs/{kind}_name/a.csv") for kind in names.KINDS)
    assert all(has_stand_in(f"runs/OUTPUT_{place.upper()}/a.csv") for place in names.PLACES)


@pytest.mark.parametrize("word", names.LINK_SLOTS)
def test_link_slots(word):
    assert is_link_slot(word)
    assert is_link_slot(f"{word}-to-paper")
    assert is_link_slot(f"paper_{word}")
    assert not is_link_slot(f"{word}-checks.md")
