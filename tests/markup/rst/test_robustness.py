"""Whatever the text, reading ends without an error, and each fragment stands where it says."""

import dataclasses

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from truedoc.document.model import Owner
from truedoc.document.page import Page
from truedoc.markup.docstrings.reader import read_docstring
from truedoc.text import Fragment, Source, Unreadable

from support.rst import read_rst

PIECES = [
    *["\n", "\n", "\n\n", "\n   ", "\n\n   ", "\n      ", " ", "\t", "\u00a0", "\f", "a", "tea", "茶", "e\u0301", "\\"],
    *[
        ".. ",
        "..",
        "::",
        ":",
        "- ",
        "1. ",
        "#. ",
        "| ",
        "__ ",
        ">>> ",
        "-a  ",
        "`",
        "``",
        "```",
        "```py",
        "*",
        "_",
        "|",
    ],
    *[".. note::", ".. code:: py", ".. class:: A(b)", ".. toctree::", ".. list-table::", ".. csv-table::", ".. x::"],
    *[".. automodule::", ".. image::", ".. contents::", ".. raw:: html", ".. _a:", ".. |a| ", ".. [1]", ".. [#]"],
    *[":ref:`", ":param a:", ":members:", " <", ">`_", "https://example.org", "[a](", ")", '"', ","],
    *["====", "--", "== ==\n", "+---+---+\n", "| a | b |\n", "Args:", "Returns:", "Example:", "Parameters\n---", "a: "],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def fragments(value, seen):
    if isinstance(value, Fragment):
        yield value
    elif isinstance(value, tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from fragments(each, seen)
    elif dataclasses.is_dataclass(value) and id(value) not in seen:
        seen.add(id(value))
        for field in dataclasses.fields(value):
            yield from fragments(getattr(value, field.name), seen)


def assert_in_place(document):
    source = document.text.source.text
    # An implicit target is named by its rendered title or its number, not by its text.
    for fragment in fragments(dataclasses.replace(document, anchors=()), set()):
        for index, character in enumerate(fragment.text):
            offset = fragment.offset(index)
            assert character.isspace() or source[offset] in (character, "\\"), fragment


def read_as_docstring(text, dialect="rst"):
    owner = Owner("shop", "add", "function", 1)
    return read_docstring(Page("shop.py", "module", dialect), owner, Fragment.of(Source("shop.py", text)))


@settings(max_examples=400, derandomize=True, deadline=None)
@given(TEXTS)
def test_any_text(text):
    assert_in_place(read_rst(text))
    assert_in_place(read_as_docstring(text))


@pytest.mark.parametrize("marker", ["- ", ".. note:: ", ":a: "])
def test_deep_nesting_names_its_limit(marker):
    with pytest.raises(Unreadable, match="nested more than"):
        read_rst(marker * 1000 + "a")


@pytest.mark.parametrize("unit", ["`a ", "*a ", "a_", "a-", ":a", "[a](", "|a ", "+-", "= ", "http://", "(", "``a`"])
@pytest.mark.parametrize("opening", ["", ".. ", "Args:\n  a "])
def test_long_lines(opening, unit):
    assert read_as_docstring(opening + unit * 10_000).text
