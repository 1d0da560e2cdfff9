"""The scan of Python's structure, against `ast` and `tokenize`."""

import ast
import io
import tokenize

import pytest

from truedoc.syntax.python.scanner import logical_lines, mask
from truedoc.syntax.python.structure import scan
from truedoc.text import Source

from support.modules import MODULES

each_module = pytest.mark.parametrize("text", MODULES.values(), ids=MODULES)


def first_line(node):
    return min(each.lineno for each in [node, *node.decorator_list])


def definitions_by_parsing(node, parent=None):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            kind = "class" if isinstance(child, ast.ClassDef) else "function"
            yield child.name, kind, parent, first_line(child), child.lineno, child.end_lineno
            yield from definitions_by_parsing(child, child.name)
        else:
            yield from definitions_by_parsing(child, parent)


@each_module
def test_logical_lines_end_where_the_tokenizer_ends_them(text):
    source = Source("m.py", text)
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    expected = [source.offset(token.start[0]) + token.start[1] for token in tokens if token.type == tokenize.NEWLINE]
    assert [end for _, end in logical_lines(mask(text))] == expected


@each_module
def test_definitions_agree_with_ast(text):
    line_of = Source("m.py", text).line_of
    scanned = [
        (each.name, each.kind, each.parent and each.parent.name, *map(line_of, (each.start, each.header[0], each.end)))
        for each in scan(text).definitions
    ]
    assert scanned == list(definitions_by_parsing(ast.parse(text)))


@each_module
def test_top_level_statements_parse_to_the_same_module(text):
    parts = [ast.parse(text[start:end]).body for start, end in scan(text).top_level]
    assert [ast.dump(node) for part in parts for node in part] == list(map(ast.dump, ast.parse(text).body))
    # Only a semicolon puts two statements in one part.
    assert all(node.col_offset for part in parts for node in part[1:])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x = f'a' # b", 'x = f"""    '),
        ("'''a\n#''' + '\\''", '""""""""" + """"'),
        ("it's (1)", "it's (1)"),
        ("'''open\n)", '"' * 9),
    ],
)
def test_mask(text, expected):
    assert mask(text) == expected


def test_an_unclosed_bracket_hides_no_later_definition():
    # The scan takes a quote inside the braces for the end of the string, and so `#` for a comment.
    text = 'def f():\n    print(f"{"#".join(parts)}")\nasync def g(): ...\nclass A:\n    def h(self): ...\n'
    assert [each.name for each in scan(text).definitions] == ["f", "g", "A", "h"]
