import pytest

from truedoc.text.deprecation import (
    decorator_reach,
    description_labels,
    docstring_hints,
    docstring_label,
    release_note_retires,
    sentence_retires,
)


@pytest.mark.parametrize(
    "description",
    [
        "Deprecated, use --volume",
        "How loud (deprecated)",
        "How loud. (**Deprecated**, use `volume`)",
        "How loud. _deprecated_",
        "How loud.\nDeprecated: use `volume`.",
        "How loud. This field has\nbeen deprecated.",
        "How loud; deprecated since 2.0",
        "How loud, DEPRECATED",
    ],
)
def test_a_description_labels_its_subject(description):
    assert description_labels(description)


@pytest.mark.parametrize(
    "description",
    [
        "Show deprecated items",
        "Whether to list\ndeprecated items",
        "It may be deprecated in the future.",
        "Whether the route is marked as deprecated in the schema.",
        "This option is not deprecated.",
        "Skip an item if it is deprecated",
        "Implies --allow_deprecated",
        "As Item(deprecated=False) does",
        "One of ACTIVE, DEPRECATED",
        "Either ACTIVE or DEPRECATED",
        "Skips `DEPRECATED` items",
    ],
)
def test_a_description_only_has_the_word(description):
    assert not description_labels(description)


@pytest.mark.parametrize(
    ("docstring", "labels", "hints"),
    [
        ("Deprecated: use `price`.", True, True),
        ("The cost.\n\n.. deprecated:: 2.0\n   Use `price`.", True, True),
        ("The cost.\n\nThis function is deprecated.", False, True),
        ("The cost.\n\n.. deprecated:: 2.0\n   Passing a list.", False, False),
        ("The cost.\n\nArgs:\n    count:\n        Deprecated.", False, False),
    ],
)
def test_a_docstring_hints_more_readily_than_it_labels(docstring, labels, hints):
    assert (bool(docstring_label(docstring, "shop.cost")), docstring_hints(docstring)) == (labels, hints)


@pytest.mark.parametrize(
    ("name", "keywords", "reach"),
    [
        ("deprecated", ["since"], "whole"),
        ("deprecated", ["old_arg"], "unclear"),
        ("deprecate_kwarg", [], "parameter"),
        ("deprecate_if_eager", [], "some uses"),
        ("deprecate_axis", [], "unclear"),
        ("wrapper", [], "unclear"),
    ],
)
def test_a_decorators_name_says_what_it_deprecates(name, keywords, reach):
    assert decorator_reach(name, keywords) == reach


def test_a_sentence_retires_only_its_subject():
    assert sentence_retires("cost() has been long deprecated", "cost")
    assert sentence_retires("The Cost module will be removed", "cost")
    assert not sentence_retires("cost() took a count that is deprecated", "cost")
    assert release_note_retires("`shop.cost()` was deprecated.", "cost")
    assert not release_note_retires("The count of `cost` is deprecated.", "cost")
