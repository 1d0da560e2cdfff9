import ast
import codecs
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from truedoc.text import Fragment, Location, Source, Unreadable, decode

texts = st.text(alphabet="ab é\n\t配\u2028", max_size=40)
bounds = st.integers(0, 40)


def assert_maps_back(fragment):
    for index, character in enumerate(fragment.text):
        _, line, column, end_line, end_column = fragment.location(index, index + 1)
        source = fragment.source
        assert source.text[source.offset(line, column) : source.offset(end_line, end_column)] == character


@given(texts, bounds, bounds, bounds, bounds)
def test_every_character_keeps_its_place(text, a, b, c, d):
    whole = Fragment.of(Source("page.md", text))
    joined = Fragment.join([whole[a:b], whole[c:d]])
    assert joined.text == text[a:b] + text[c:d]
    for fragment in (joined, joined[1:-1], joined.dedent(), joined.dedent(1).strip(), *joined.lines()):
        assert_maps_back(fragment)


def test_a_replacement_stands_where_its_escape_stood():
    unescaped = Fragment.of(Source("a.py", r"x\u00e9y")).sub(re.compile(r"\\u...."), "é")
    assert unescaped.text == "xéy"
    assert unescaped.location(1, 2) == Location("a.py", 1, 2, 1, 8)
    assert unescaped[2:].location() == Location("a.py", 1, 8, 1, 9)


def test_dedent_ignores_blank_lines():
    assert Fragment.of(Source("a", "    a\n\n  \n      b\n")).dedent().text == "a\n\n\n  b\n"


def test_lines_end_only_at_line_endings():
    source = Source("a", "one\r\ntwo\x0c\u2028\rthree")
    assert [source.line_text(line) for line in (1, 2, 3)] == ["one", "two\x0c\u2028", "three"]


def test_byte_columns_become_characters():
    assert Source("a", "x\n配é = y").offset_of_byte(2, len("配é = ".encode())) == 7


@given(texts)
def test_every_byte_column_finds_its_character(text):
    source = Source("a", text)
    for offset in range(len(text) + 1):
        *above, before = text[:offset].split("\n")
        assert source.offset_of_byte(len(above) + 1, len(before.encode())) == offset


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_decoding_keeps_what_is_needed_to_write_back(encoding):
    data = "café\r\n".encode(encoding)
    decoded = decode("a.md", data)
    assert decoded.text == "café\r\n"
    assert decoded.mark + decoded.text.encode(decoded.encoding) == data


@pytest.mark.parametrize(
    ("head", "encoding"),
    [
        ("#!/bin/python\n# coding: latin-1\n", "latin-1"),
        ("# José\n# coding: latin-1\n", "latin-1"),
        ("# José, coding=cp1252\r\n", "cp1252"),
        ("\r# coding: latin-1\r", "latin-1"),
        ("# -*- coding: utf-8-unix -*-\n", "utf-8"),
        ("import os\n# coding: latin-1\n", "utf-8"),
        ("#\n#\n# coding: latin-1\n", "utf-8"),
    ],
)
def test_python_may_declare_its_encoding_in_its_first_two_lines(head, encoding):
    data = f"{head}'é'".encode(encoding)
    assert ast.literal_eval(ast.parse(data).body[-1].value) == "é"
    assert decode("a.py", data).text == f"{head}'é'"


@pytest.mark.parametrize(
    ("path", "data", "cause", "line"),
    [
        ("a.md", b"a\ncaf\xe9", "byte 0xe9 is not valid UTF-8", 2),
        ("a.md", b"\x89PNG\0", "binary", 1),
        ("a.md", codecs.BOM_UTF16_LE + b"a", "UTF-16-LE", 1),
        ("a.py", b"# coding: klingon", "unknown encoding klingon", 1),
        ("a.py", b"# coding: hex", "unknown encoding hex", 1),
        ("a.py", b"#\n# Jos\xe9", "byte 0xe9 is not valid UTF-8", 2),
    ],
)
def test_a_refusal_names_its_cause(path, data, cause, line):
    with pytest.raises(Unreadable, match=cause) as refusal:
        decode(path, data)
    assert refusal.value.line == line
