import pytest

from support.projects import open_project


@pytest.mark.parametrize(
    ("path", "expected"),
    [("made/a.md", True), ("made", True), ("docs/a.tmp", False), ("a.tmp", True), ("/a/b", False), ("../a", False)],
)
def test_the_deepest_pattern_decides_and_no_path_loops(tmp_path, path, expected):
    project = open_project(tmp_path, {".gitignore": "made/\n*.tmp\n", "docs/.gitignore": "!a.tmp\n"})
    assert project.is_ignored(path) is expected
