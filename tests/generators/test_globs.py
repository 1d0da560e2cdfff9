"""Globs with choices, which the generators on Node and mystmd share."""

import pytest

from truedoc.generators.base.globs import matches_globs, spellings_of


@pytest.mark.parametrize(
    ("pattern", "spellings"),
    [
        ("till.md", {"till.md"}),
        ("{shop,bank}/*.{md,ipynb}", {"shop/*.md", "shop/*.ipynb", "bank/*.md", "bank/*.ipynb"}),
        ("**/a/**/*.md", {"a/*.md", "**/a/*.md", "a/**/*.md", "**/a/**/*.md"}),
    ],
)
def test_every_choice_is_spelled_out(pattern, spellings):
    assert set(spellings_of(pattern)) == spellings


def test_very_many_choices_are_cut_short():
    assert 0 < len(spellings_of("{a,b}" * 40)) < 128


def test_a_pattern_takes_what_lies_in_its_folder():
    assert matches_globs(["./**/drafts/"], "drafts/till.md")
    assert not matches_globs(["./**/drafts/"], "redrafts/till.md")
