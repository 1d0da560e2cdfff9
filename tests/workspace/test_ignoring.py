import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from truedoc.config import patterns

from support.projects import open_project


@pytest.mark.parametrize(
    ("path", "expected"),
    [("made/a.md", True), ("made", True), ("docs/a.tmp", False), ("a.tmp", True), ("/a/b", False), ("../a", False)],
)
def test_the_deepest_pattern_decides_and_no_path_loops(tmp_path, path, expected):
    project = open_project(tmp_path, {".gitignore": "made/\n*.tmp\n", "docs/.gitignore": "!a.tmp\n"})
    assert project.is_ignored(path) is expected


def joined(*parts):
    return st.lists(st.sampled_from(parts), min_size=1, max_size=5).map("".join)


@settings(max_examples=500)
@given(
    st.lists(joined("a", "b.c", "/", "./", "*", "**", "?", "[ab]", "[", "]", "!", "#", " ", "\\", "é"), max_size=3),
    joined("a", "b", "b.c", "/a", "/b.c", " ", "é", "#", "!", "["),
)
def test_passing_over_patterns_changes_no_verdict(written, path):
    assert patterns.verdict(tuple(written), path) == patterns._compile(tuple(written))(path)
