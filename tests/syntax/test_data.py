"""The data readers against the real parsers."""

import json
import tomllib

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from truedoc.syntax.data.json import parse_json
from truedoc.syntax.data.toml import parse_toml
from truedoc.syntax.data.tree import MAX_DEPTH, TOO_DEEP, Mapping, Sequence, Unstated, walk
from truedoc.syntax.data.yaml import parse_yaml
from truedoc.text import Fragment, Source

PARSERS = {"json": parse_json, "yaml": parse_yaml, "toml": parse_toml}
WORDS = st.text(st.sampled_from('abé😀 "\\/,:'), min_size=1, max_size=6)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**9), 10**9) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)
MAPPINGS = st.dictionaries(WORDS, VALUES, min_size=1, max_size=3)


def read(text, language):
    return PARSERS[language](Fragment.of(Source("page.md", text)))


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


def test_an_example_may_name_anchors_that_it_does_not_show_or_shows_twice():
    parsed = read("a: &x 1\nb: &x 2\nc: *elsewhere\nd: &y !!str 3\ne: {<<: *x, f: off}", "yaml")
    nodes = dict(walk(parsed.roots))
    assert parsed.flaws == ()
    assert [nodes[key,].value for key in "ab"] == [1, 2]
    assert [nodes[key,].text.text for key in "cd" if isinstance(nodes[key,], Unstated)] == ["*elsewhere", "&y !!str 3"]
    assert (nodes["e",].is_abridged, plain(nodes["e",])) == (True, {"f": "off"})


@pytest.mark.parametrize(("depth", "doubt"), [(MAX_DEPTH, None), (MAX_DEPTH + 1, TOO_DEEP)])
def test_yaml_is_read_up_to_the_limit_of_depth(depth, doubt):
    assert read("[" * depth + "a" + "]" * depth, "yaml").doubt == doubt
