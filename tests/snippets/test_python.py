"""Trees of a page's Python, and where their nodes stand."""

import ast

from truedoc.markup.documents import documents
from truedoc.snippets.python.find import python_snippets

from support.projects import open_project


def snippet_of(tmp_path, code):
    project = open_project(tmp_path, {"README.md": f"```python\n{code}\n```\n"})
    (snippet,) = python_snippets(project, *documents(project, "README.md"))
    return snippet


def test_nodes_are_placed_past_prompts_placeholders_and_wide_characters(tmp_path):
    snippet = snippet_of(tmp_path, '>>> a = 1\n1\n>>> shop.price("é😀", <sku>, count=2)')
    call = snippet.tree.body[1].value
    assert snippet.name_location(call.func)[1:] == (4, 10, 4, 15)
    assert snippet.name_location(call.keywords[0])[1:] == (4, 29, 4, 34)


def test_a_dropped_ellipsis_still_abridges_its_call(tmp_path):
    snippet = snippet_of(tmp_path, "f(a=1, ...)\ng(a=1)")
    assert [snippet.is_abridged(statement) for statement in snippet.tree.body] == [True, False]


def test_statements_shown_with_a_traceback(tmp_path):
    code = ">>> a()\n>>> b()\nTraceback (most recent call last):\n  ...\nshop.SoldOut: tea\n>>> c()\n1"
    raising = snippet_of(tmp_path, code).raising
    assert {ast.unparse(statement): name for statement, name in raising.items()} == {"b()": "SoldOut"}


def test_a_session_keeps_its_definitions_and_the_entries_that_parse(tmp_path):
    snippet = snippet_of(tmp_path, "import shop\n\n>>> f(a a)\n>>> g()")
    assert ast.unparse(snippet.tree) == "import shop\ng()"
    assert [flaw.text.line for flaw in snippet.flaws] == [4]
