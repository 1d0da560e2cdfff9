"""The data readers against the real parsers."""

import json
import tomllib

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from truedoc.markup.documents import documents
from truedoc.snippets.data import parse_data, unlabelled_data
from truedoc.syntax.data.tree import Mapping, Sequence, walk
from truedoc.text import Fragment, Source

from support.projects import open_project

WORDS = st.text(st.sampled_from('abé😀 "\\/,:'), min_size=1, max_size=6)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**9), 10**9) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)
MAPPINGS = st.dictionaries(WORDS, VALUES, min_size=1, max_size=3)


def read(text, language):
    return parse_data(Fragment.of(Source("page.md", text)), language)


def plain(node):
    if isinstance(node, Mapping):
        return {entry.name: plain(entry.value) for entry in node.entries}
    return [plain(item) for item in node.items] if isinstance(node, Sequence) else node.value


@given(MAPPINGS, st.sampled_from([None, 2]))
def test_json_agrees_with_the_standard_library(value, indent):
    parsed = read(json.dumps(value, indent=indent), "json")
    assert ([plain(root) for root in parsed.roots], parsed.flaws) == ([value], ())


@given(MAPPINGS)
def test_yaml_agrees_with_pyyaml(value):
    parsed = read(yaml.safe_dump(value, allow_unicode=True), "yaml")
    assert ([plain(root) for root in parsed.roots], parsed.flaws) == ([value], ())


def test_toml_agrees_with_tomllib():
    text = 'a.b = 1\n"c d" = [1.5, {e = true}]\n[f.g]\nh = """\ni"""\n[[j]]\n[j.k]\nl = 0x1f\n[[j]]\n[f]\nm = \'n\'\n'
    assert plain(read(text, "toml").roots[0]) == tomllib.loads(text)


@pytest.mark.parametrize(
    ("language", "text", "column"),
    [("json", '{"😀": {"key": 1}}', 9), ("yaml", "😀: {key: 1}", 5), ("toml", '"😀" = {key = 1}', 8)],
)
def test_keys_are_placed_in_characters(language, text, column):
    inner = dict(walk(read(text, language).roots))["😀",]
    assert inner.entries[0].key.location()[2:] == (column, 1, column + 3)


def test_unlabelled_blocks_count_only_where_they_parse(tmp_path):
    page = '```\n{"a": 1, ...}\n```\n\n```text\nb:\n  c: 2\n```\n\n```\n{"a": 1,}\n```\n\n```\nplain words\n```\n'
    project = open_project(tmp_path, {"README.md": page})
    (document,) = documents(project, "README.md")
    assert [each.piece.language for each in unlabelled_data(project, document)] == ["json", "yaml"]
