"""Notebooks are read as one document, with positions in the JSON."""

import json

import pytest

from truedoc.markup.documents import documents
from truedoc.text import Unreadable

from support.projects import open_project


def read(tmp_path, content):
    text = content if isinstance(content, str) else json.dumps(content, indent=1)
    return text, documents(open_project(tmp_path, {"tour.ipynb": text}), "tour.ipynb")[0]


def test_positions_point_into_the_json(tmp_path):
    cells = [
        {"cell_type": "markdown", "source": ['# "Café" 🚚\r\n', "[a][b] `price`"]},
        {"outputs": [{"source": "no", "output_type": "error", "ename": "E"}], "cell_type": "code", "source": "a\n\tb"},
        {"cell_type": "markdown", "source": "[b]: c.md"},
        {"cell_type": "code", "source": []},
    ]
    text, document = read(tmp_path, {"cells": cells})
    code, (cell,) = document.inline_code[0].text, document.code_blocks
    assert (document.headings[0].plain, text[code.start : code.end]) == ('"Café" 🚚', "price")
    assert (cell.form, cell.language, cell.code.text, cell.options) == ("cell", "python", "a\n\tb", {"raised": "E"})
    assert text[cell.code.offset(3)] == "b"
    assert document.references == ()


@pytest.mark.parametrize(
    ("metadata", "language"),
    [({"kernelspec": {"language": "R"}}, "r"), ({"kernelspec": {"name": "julia-1.9"}}, "julia"), (None, "python")],
)
def test_the_kernel_gives_the_language(tmp_path, metadata, language):
    _, document = read(tmp_path, {"metadata": metadata, "cells": [{"cell_type": "code", "source": "a"}]})
    assert document.code_blocks[0].language == language


def test_format_three(tmp_path):
    _, document = read(tmp_path, {"worksheets": [{"cells": [{"cell_type": "code", "input": ["a"]}]}]})
    assert document.code_blocks[0].code.text == "a"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"cells": [', "not valid JSON"),
        ("[]", "no list of cells"),
        ('{"cells": [1]}', "not a JSON object"),
        ('{"cells": [{"source": [1]}]}', "not text"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_corrupt_notebook_names_the_cause(tmp_path, content, cause):
    with pytest.raises(Unreadable, match=cause):
        read(tmp_path, content)
