import pytest

from truedoc.text.paths import folders_above


@pytest.mark.parametrize(
    ("folder", "expected"), [("a/b", ["a/b", "a", ""]), ("", [""]), ("/a/b", ["/a/b", "/a", ""]), ("/", ["/", ""])]
)
def test_folders_above_end_at_the_root(folder, expected):
    assert folders_above(folder) == expected
