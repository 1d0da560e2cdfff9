"""Each word of the lexicon takes effect in its place. In running prose beside a block, none does."""

import pytest

from truedoc.context.lexicon import stances as words

BLOCK = "\n\n```python\n«undo»()\n```\n"

PLACES = [
    ("CODE_NOUNS", "Wrong {}:" + BLOCK, "counter-example"),
    ("OLD", "It stands for the {} `«undo»`.", "past"),
    ("OLD_LABELS", "{}:" + BLOCK, "past"),
    ("FORMERLY", "It {} be called `«undo»`.", "past"),
    ("PLACED", "The code previously {} in `«undo»`.", "past"),
    ("TAKEN_AWAY", "`«undo»` was {}.", "past"),
    ("OUT_OF_USE", "`«undo»` is {}.", "past"),
    ("NO_LONGER", "`«undo»` is no longer {}.", "past"),
    ("WROTE", "Previously, you {}:" + BLOCK, "past"),
    ("TURNS_TO_TODAY", "Before 1.0 it was slow, {} this:" + BLOCK, None),
    ("BECOMES", BLOCK + "\n{}:\n\n```python\nrestore()\n```", "past"),
    ("ONWARDS", "## v1.2" + BLOCK + "\n## v1.2 and {}", "past"),
    ("UNRELEASED", "## v1.2" + BLOCK + "\n## v1.3 ({})", None),
    ("PREPARED", "The orders were {} as follows:" + BLOCK, "past"),
    ("PLANNED", "Take a {} `«undo»`.", "future"),
    ("NOT_YET", "`«undo»` is {}.", "future"),
    ("WISHES", "{}, you could write:" + BLOCK, "future"),
    ("OUTPUT_IN_TRANSLATION", "命令的{}如下：" + BLOCK, "output"),
    ("MAKES", "It {} `«till.log»`.", "future"),
    ("MADE", "It is {} to `«till.log»`.", "future"),
    ("MAKES_IN_TRANSLATION", "请{}文件 `«till.log»`", "future"),
    ("WRONG", "This is {}:" + BLOCK, "counter-example"),
    ("WRONG_LABELS", "{}:" + BLOCK, "counter-example"),
    ("RIGHT_LABELS", "```python\n# Wrong\nredo()\n# {}\n«undo»()\n```", None),
    ("WRONG_MARKS", "```python\n«undo»()  # {}\n```", "counter-example"),
    ("RIGHT_MARKS", "```python\n# Wrong\nredo()\n# {}\n«undo»()\n```", None),
    ("FAULTY", "```python\n«undo»()  # {} argument\n```", "counter-example"),
    ("HANDLED", "```python\n«undo»()  # unknown orders are {}\n```", None),
    ("OUTCRIES", "```python\n«undo»()  # {}!\n```", "counter-example"),
    ("BREAKS", "```python\n«undo»()  # {}\n```", "counter-example"),
    ("CHECKERS", "```python\n«undo»()  # caught by {}\n```", "counter-example"),
    ("OBJECTS", "```python\n«undo»()  # mypy {}\n```", "counter-example"),
    ("MISGUIDED", "Here is a {} attempt:" + BLOCK, "counter-example"),
    ("CORRECTIONS", BLOCK + "\n{}:\n\n```python\nrestore()\n```", "counter-example"),
    ("WRONG_IN_NAMES", "```python\n{}_order = order(«-1»)\n```", "counter-example"),
    ("FAILS", "This {}:" + BLOCK, "counter-example"),
    ("DOES_NOT", "This won't {}:" + BLOCK, "counter-example"),
    ("RAISES", "This {} an error:" + BLOCK, "counter-example"),
    ("ERROR_IN_TRANSLATION", "```python\n«undo»()  # es {}\n```", "counter-example"),
    ("REFUSALS", "```console\n$ shop «undo»\nshop: {}\n```", "counter-example"),
    ("CONTRASTS", "Call `restore`, {} `«undo»`.", "counter-example"),
    ("OUTPUT_NOUNS", "The {} is:" + BLOCK, "output"),
    ("PRINTS", "This {}:" + BLOCK, "output"),
    ("PRINTING", "It runs, {}:" + BLOCK, "output"),
    ("PRINTED", "The following is {}:" + BLOCK, "output"),
    ("MESSAGES", "You see the following {}:" + BLOCK, "output"),
    ("RUNNERS", "The {} prints:" + BLOCK, "output"),
    ("PSEUDO_CODE", "Here it is, {}:" + BLOCK, "sketch"),
    ("ABRIDGED", "The till runs the following {} loop:" + BLOCK, "sketch"),
    ("WORKINGS", "Here is a simplified {} of the till:" + BLOCK, "sketch"),
    ("ORDERS_TO_FAIL", "```python\n«undo»(strict=True)  # {} an error on duplicates\n```", None),
    ("OUTLINES", "Start from this {}:" + BLOCK, "sketch"),
    ("SUPPOSES", "{} a module `«undo»`.", "stand-in"),
    ("STYLE", "## Our {}" + BLOCK, "stand-in"),
    ("FOR_EXAMPLE", "Any log, {} `«till.log»`.", "stand-in"),
]


def test_every_list_has_its_place():
    assert {name for name, _, _ in PLACES} == {name for name in vars(words) if name.isupper()}


@pytest.mark.parametrize(("name", "page", "expected"), PLACES, ids=[name for name, _, _ in PLACES])
def test_each_word_counts_in_its_place(stance, name, page, expected):
    assert [word for word in getattr(words, name) if stance(page.format(word)) != expected] == []


@pytest.mark.parametrize(
    "page",
    [
        "The shop keeps {} goods in the back room." + BLOCK,
        "The shop keeps {} goods in the back room, like this:" + BLOCK,
        BLOCK + "\nThe shop keeps {} goods in the back room.",
        "The shop keeps {} goods in the back room, and `«undo»` fetches them.",
        "```python\n# The shop keeps {} goods in the back room.\n«undo»()\n```",
    ],
)
def test_no_word_counts_in_a_sentence_about_something_else(stance, page):
    anywhere = {"PSEUDO_CODE", "WRONG_MARKS"}
    everyday = {word for name, _, _ in PLACES if name not in anywhere for word in getattr(words, name)}
    assert [word for word in sorted(everyday) if stance(page.format(word))] == []


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("```python\n# replace this:\n«undo»()\nif due:\n    # Cash.\n    pay()\n\n# by this:\nrestore()\n```", "past"),
        ("```python\nundo()\n# with this:\n«restore»()\n\n# becomes\nredo()\n```", None),
        ("```python\n«open_till»()\n\nundo()\n# with this:\nrestore()\n```", None),
        ("```python\n«total»()\n# becomes:\n# 12\n```", None),
        ("```python\n«undo»()  # raises an error on a closed till\n```", "counter-example"),
        ("```python\n«undo»()  # raise ValueError\n```", "counter-example"),
        ("Here is a simplified example:" + BLOCK, None),
        ("Use the following high-level API:" + BLOCK, None),
        ("What the till does is roughly:" + BLOCK, "sketch"),
        ("# Enforcing a style guide" + BLOCK, None),
    ],
)
def test_words_count_only_where_they_speak_of_the_code(stance, page, expected):
    assert stance(page) == expected
