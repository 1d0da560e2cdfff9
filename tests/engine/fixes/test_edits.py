"""Spelling and applying edits, with Python and the JSON parser as the judges."""

import ast
import codecs
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from truedoc.engine.fixes.edits import Unfixable, apply_edits
from truedoc.engine.fixes.escaping import Escaper
from truedoc.findings import Fix
from truedoc.text import Source, decode

AWKWARD = st.text("a \\\"'\né😀", max_size=8)


def replaced(path, data, old, new):
    source = Source(path, decode(path, data).text)
    start = source.text.index(old)
    fix = Escaper(lambda _: source).as_written(Fix.safe(source.location(start, start + len(old)), new))
    return fix and apply_edits(path, data, fix.edits)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_encoding_mark_and_mixed_line_endings_stay(encoding):
    before = "é😀\r\none\rtwo 😀 OLD\r\nthree\n"
    after = "é😀\r\none\rtwo 😀 a\r\nb\r\nthree\n"
    assert replaced("a.md", before.encode(encoding), "OLD", "a\nb") == after.encode(encoding)


def test_lines_that_an_edit_repeats_keep_their_own_endings():
    assert replaced("a.md", b"a\r\nb,\nc\rd", "a\nb,\nc\nd", "a\nb\nc\nd") == b"a\r\nb\nc\rd"


def test_a_coding_line_is_obeyed():
    module = '# coding: latin-1\n"""é OLD"""\n'.encode("latin-1")
    assert replaced("a.py", module, "OLD", "ü") == module.replace(b"OLD", b"\xfc")
    with pytest.raises(Unfixable, match="iso-8859-1"):
        replaced("a.py", module, "OLD", "😀")


@given(text=AWKWARD, is_ascii=st.booleans())
def test_a_notebook_holds_the_plain_text(text, is_ascii):
    data = json.dumps({"source": ["é OLD\n"]}, ensure_ascii=is_ascii).encode()
    fixed = replaced("a.ipynb", data, "OLD", text)
    assert fixed == json.dumps({"source": [f"é {text}\n"]}, ensure_ascii=is_ascii).encode()


@given(
    text=AWKWARD,
    quotes=st.sampled_from(['"""', "'''", '"', "'"]),
    prefix=st.sampled_from(["", "r"]),
    tail=st.sampled_from(["", " b"]),
)
def test_a_docstring_holds_the_plain_text(text, quotes, prefix, tail):
    fixed = replaced("a.py", f"{prefix}{quotes}a OLD{tail}{quotes}\n".encode(), "OLD", text)
    if fixed is None:
        assert prefix == "r", "only a raw string can lack a spelling"
    else:
        assert ast.get_docstring(ast.parse(fixed), clean=False) == f"a {text}{tail}"


def test_a_lone_backslash_does_not_start_to_join_lines():
    assert replaced("a.py", b'"""\nrun \\  \nnext"""', "  ", "") == b'"""\nrun \\\\\nnext"""'
    assert replaced("a.py", b'r"""\nrun \\  \nnext"""', "  ", "") == b'r"""\nrun \\\nnext"""'


def test_code_in_a_script_is_not_escaped():
    assert replaced("a.py", b"open(OLD)\n", "OLD", r'"a\n"') == b'open("a\\n")\n'


def test_an_edit_that_breaks_the_syntax_is_refused():
    with pytest.raises(Unfixable, match="parse"):
        replaced("a.py", codecs.BOM_UTF8 + b"open(OLD)\n", "OLD", "(")
