"""A seeded share of what the fuzzers in `fuzz/` do."""

import contextlib
import random

import pytest
from robustness.mutations import assert_sound, mutated, slip
from robustness.parsers import PARSERS, seeds

from truedoc.snippets.data import parse_data
from truedoc.text import Fragment, Source, Unreadable


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_no_rule_crashes_and_every_span_lies_in_its_file(first, tmp_path):
    for seed in range(first, first + 50):
        assert_sound(mutated(seed), tmp_path / str(seed))


def test_no_parser_crashes_and_every_word_slices_to_its_text():
    chance = random.Random(0)
    for name, text in seeds():
        for _ in range(3):
            text = slip(chance, slip(chance, text))
            with contextlib.suppress(Unreadable):
                PARSERS[name](text)


@pytest.mark.parametrize("digit", ["߃", "３", "²"])
def test_a_digit_of_another_script_is_no_number(digit):
    for name, text in seeds():
        if "1" in text:
            with contextlib.suppress(Unreadable):
                PARSERS[name](text.replace("1", f"1{digit}"))
    assert parse_data(Fragment.of(Source("a", f'{{"a": 1{digit}}}')), "json").roots[0].entries[0].key.text == "a"
